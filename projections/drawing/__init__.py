"""Boards and tracks as SVG. It carries its own styling, so it looks the same anywhere."""
