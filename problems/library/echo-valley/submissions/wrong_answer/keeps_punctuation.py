# Removes the spaces but leaves the punctuation in.
letters = input().lower().replace(" ", "")
print("yes" if letters == letters[::-1] else "no")
