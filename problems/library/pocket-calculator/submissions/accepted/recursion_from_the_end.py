from fractions import Fraction
from operator import add, mul, sub


def divide(a, b):
    return int(Fraction(a, b))  # A Fraction is exact, and int rounds it towards zero.


SIGNS = {"+": add, "-": sub, "*": mul, "/": divide}


def take_value(entries):
    """Removes one whole expression from the end of the list, and returns its value."""
    entry = entries.pop()
    if entry not in SIGNS:
        return int(entry)
    b = take_value(entries)
    a = take_value(entries)
    return SIGNS[entry](a, b)


def calculate(line):
    try:
        return take_value(line.split())
    except ZeroDivisionError:
        return None
