# Commas in print add spaces, also before the "!" and the full stop.
name = input()
place = input()
print("Hello,", name, "! Welcome to", place, ".")
