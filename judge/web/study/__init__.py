"""What brings a learner back: reviews, bookmarks and notes, and a copy of all their work."""
