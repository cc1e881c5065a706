shout = input()
letters = ""
for character in shout.lower():
    if character.isalpha():
        letters += character
if letters == letters[::-1]:
    print("yes")
else:
    print("no")
