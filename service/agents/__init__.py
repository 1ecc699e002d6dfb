"""Researchers' own agents, as players."""
