"""Tracks: ordered sets of problems."""
