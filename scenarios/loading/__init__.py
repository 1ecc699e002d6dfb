"""Putting a scenario or a script together from its files, and checking it."""
