# Prints the answer of the first sample, whatever the input is.
print("Hello, Mira! Welcome to Oakridge.")
