"""Watches a Python solution run: step by step, or to see where its time goes."""
