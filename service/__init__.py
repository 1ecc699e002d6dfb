"""The application, and its store, API and command line."""
