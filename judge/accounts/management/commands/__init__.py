"""Replacements for Django's own account commands."""
