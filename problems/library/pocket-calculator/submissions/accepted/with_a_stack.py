def calculate(line):
    stack = []
    for entry in line.split():
        if entry not in ("+", "-", "*", "/"):
            stack.append(int(entry))
            continue
        b = stack.pop()
        a = stack.pop()
        if entry == "+":
            stack.append(a + b)
        elif entry == "-":
            stack.append(a - b)
        elif entry == "*":
            stack.append(a * b)
        elif b == 0:
            return None
        else:
            size = abs(a) // abs(b)
            stack.append(-size if a * b < 0 else size)
    return stack.pop()
