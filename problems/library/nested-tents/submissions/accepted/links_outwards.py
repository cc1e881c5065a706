def check(plan):
    around = {}  # For the position of each tent, the position of the tent around it.
    current = None
    for i, bracket in enumerate(plan):
        if bracket in "([{":
            around[i] = current
            current = i
        elif current is not None and plan[current] + bracket in ("()", "[]", "{}"):
            current = around[current]
        else:
            return f"mistake {i + 1}"
    if current is None:
        return "tidy"
    closed = len(plan) - len(around)
    return f"open {len(around) - closed}"


print(check(input()))
