"""The server's process: its ports, networks, log and memory."""
