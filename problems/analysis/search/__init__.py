"""Finds the smallest input on which a solution fails."""
