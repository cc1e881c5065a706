# Divides with //, which rounds a negative result down instead of towards zero.
from operator import add, floordiv, mul, sub

SIGNS = {"+": add, "-": sub, "*": mul, "/": floordiv}


def calculate(line):
    stack = []
    for entry in line.split():
        if entry in SIGNS:
            b, a = stack.pop(), stack.pop()
            if entry == "/" and b == 0:
                return None
            stack.append(SIGNS[entry](a, b))
        else:
            stack.append(int(entry))
    return stack.pop()
