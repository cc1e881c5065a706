"""Writes a problem as an ICPC package of version 2025-09."""
