# Walks back over all the closed tents for every closing bracket.
def check(plan):
    is_open = [bracket in "([{" for bracket in plan]
    for i, bracket in enumerate(plan):
        if bracket in ")]}":
            j = i - 1
            while j >= 0 and not is_open[j]:
                j -= 1
            if j < 0 or plan[j] + bracket not in ("()", "[]", "{}"):
                return f"mistake {i + 1}"
            is_open[j] = False
    return f"open {sum(is_open)}" if any(is_open) else "tidy"


print(check(input()))
