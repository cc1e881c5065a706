# Leaves out the full stop at the end.
name = input()
place = input()
print(f"Hello, {name}! Welcome to {place}")
