"""Wargames as pure functions of events: no I/O, clock, web or database."""
