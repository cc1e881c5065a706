name = input()
place = input()
print(f"Hello, {name}! Welcome to {place}.")
