shout = input()
left = 0
right = len(shout) - 1
answer = "yes"
while left < right:
    if not shout[left].isalpha():
        left += 1
    elif not shout[right].isalpha():
        right -= 1
    else:
        if shout[left].lower() != shout[right].lower():
            answer = "no"
        left += 1
        right -= 1
print(answer)
