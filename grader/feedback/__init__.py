"""Puts a failed run into a form that a learner can read."""
