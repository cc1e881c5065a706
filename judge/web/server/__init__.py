"""What happens to a request before it reaches a view, and the responses that no view gives."""
