badge = ""
word = ""
for character in input():
    if character != " ":
        word += character
    elif word != "":  # A space ends this word, so it is not the last.
        badge += word[0].upper() + ". "
        word = ""
print(badge + word.capitalize())
