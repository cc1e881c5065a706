"""What teachers change in contests and classes, and who is asked and told about it."""
