words = input().split()
badge = ""
for word in words[:-1]:
    badge += word[0].upper() + ". "
last = words[-1]
print(badge + last[0].upper() + last[1:].lower())
