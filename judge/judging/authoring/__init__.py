"""What authors' changes to a problem set in motion: checks, imports, undoing and repairs."""
