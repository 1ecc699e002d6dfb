"""Runs any ruleset: commands in, events out."""
