"""Zones from GeoJSON, and positions from latitude and longitude."""
