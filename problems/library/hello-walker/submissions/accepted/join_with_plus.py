greeting = "Hello, " + input() + "!"
welcome = "Welcome to " + input() + "."
print(greeting + " " + welcome)
