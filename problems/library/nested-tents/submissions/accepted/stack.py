def check(plan):
    opening = {")": "(", "]": "[", "}": "{"}
    stack = []
    for position, bracket in enumerate(plan, start=1):
        if bracket in "([{":
            stack.append(bracket)
        elif stack and stack[-1] == opening[bracket]:
            stack.pop()
        else:
            return f"mistake {position}"
    if stack:
        return f"open {len(stack)}"
    return "tidy"


print(check(input()))
