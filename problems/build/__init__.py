"""Makes a problem gradable and checks it: inputs, answers, the time limit and verification."""
