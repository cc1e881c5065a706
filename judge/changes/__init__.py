"""What goes with a change: asking first, making it only once, telling people, undoing it."""
