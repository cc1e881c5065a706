"""How a job that may take long gives its worker back, and later goes on where it was."""
