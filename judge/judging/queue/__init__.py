"""The queue of jobs. The database is its record."""
