"""The pages for marking by hand, for comments on code, and for common mistakes."""
