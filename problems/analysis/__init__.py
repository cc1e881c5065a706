"""What running solutions on new inputs shows: failures, growth, and the strength of the tests."""
