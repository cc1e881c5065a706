"""The pages of classes and their assignments."""
