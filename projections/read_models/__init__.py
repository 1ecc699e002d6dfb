"""The SQL tables that follow the log, and the questions that they answer."""
