"""Signing up and in, and what else belongs to an account."""
