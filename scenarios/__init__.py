"""The shipped scenarios, and the readers of scenario and script files."""
