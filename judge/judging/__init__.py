"""The queue, the workers, and the jobs that they do."""
