"""What is particular to problems that ask for a function or a class."""
