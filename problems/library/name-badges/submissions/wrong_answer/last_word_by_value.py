# Takes any word that equals the last word for the last word.
words = input().split()
badge = ""
for word in words:
    if word == words[-1]:
        badge += word.capitalize() + " "
    else:
        badge += word[0].upper() + ". "
print(badge)
