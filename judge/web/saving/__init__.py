"""The one way in which pages save, and the one way in which they destroy."""
