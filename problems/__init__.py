"""What a problem is: its package, its building, its statement and its stored revisions."""
