"""Reads problem packages into plain values."""
