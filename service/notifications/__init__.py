"""Telling members by e-mail or chat that a game is waiting for them."""
