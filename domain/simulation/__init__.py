"""Questions that are answered by running the rules again: odds, simulation and what-ifs."""
