"""The home page, and the page that says how solutions are graded."""
