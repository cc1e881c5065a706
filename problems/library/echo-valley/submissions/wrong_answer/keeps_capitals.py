# Treats a capital and its small letter as different.
letters = [c for c in input() if c.isalpha()]
print("yes" if letters == letters[::-1] else "no")
