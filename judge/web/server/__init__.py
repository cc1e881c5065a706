"""What happens to a request before it reaches a view, and the answers that no view gives."""
