"""The grading engine. Plain values in and out; it knows nothing of the site."""
