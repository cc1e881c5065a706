"""Measurements against the targets in docs/performance.md. Each module is run with -m."""
