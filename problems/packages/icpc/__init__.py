"""ICPC packages: version 2025-09, its drafts, the legacy layout, and DOMjudge's additions."""
