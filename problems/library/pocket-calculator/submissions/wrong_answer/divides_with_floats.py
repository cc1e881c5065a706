# Divides with /, whose float loses the last digits of a long result.
from operator import add, mul, sub, truediv

SIGNS = {"+": add, "-": sub, "*": mul, "/": truediv}


def calculate(line):
    stack = []
    for entry in line.split():
        if entry in SIGNS:
            b, a = stack.pop(), stack.pop()
            if entry == "/" and b == 0:
                return None
            stack.append(int(SIGNS[entry](a, b)))
        else:
            stack.append(int(entry))
    return stack.pop()
