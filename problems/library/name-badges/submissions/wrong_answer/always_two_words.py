# Assumes that every name has exactly two words.
words = input().split()
print(words[0][0].upper() + ". " + words[-1].capitalize())
