"""Packages made by Polygon."""
