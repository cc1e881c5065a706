"""What can be learnt by running solutions on new inputs: failures, growth and the tests' strength."""
