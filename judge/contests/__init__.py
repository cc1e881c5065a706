"""Contests and classes, and who may see what and when."""
