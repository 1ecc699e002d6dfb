"""Pieces, cards, places, tracks and seats from spreadsheets."""
