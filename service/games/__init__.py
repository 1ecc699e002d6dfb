"""What can be done with a stored game. The API and the command line both call these."""
