# Never looks at what is left on the stack.
def check(plan):
    stack = []
    for position, bracket in enumerate(plan, start=1):
        if bracket in "([{":
            stack.append(bracket)
        elif not stack or stack.pop() + bracket not in ("()", "[]", "{}"):
            return f"mistake {position}"
    return "tidy"


print(check(input()))
