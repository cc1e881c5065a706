# Puts the top value on the left of the sign.
from fractions import Fraction
from operator import add, mul, sub

SIGNS = {"+": add, "-": sub, "*": mul, "/": Fraction}


def calculate(line):
    stack = []
    for entry in line.split():
        if entry in SIGNS:
            a, b = stack.pop(), stack.pop()
            if entry == "/" and b == 0:
                return None
            stack.append(int(SIGNS[entry](a, b)))
        else:
            stack.append(int(entry))
    return stack.pop()
