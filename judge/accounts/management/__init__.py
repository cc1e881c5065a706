"""Holds the accounts app's management commands."""
