# Tries the letters in the order of the input, so the list is not alphabetical.
from collections import Counter


def marching_orders(band):
    waiting = Counter(band)
    orders = []

    def extend(line):
        if len(line) == len(band):
            orders.append(line)
        for letter in waiting:
            if waiting[letter] > 0 and not line.endswith(letter):
                waiting[letter] -= 1
                extend(line + letter)
                waiting[letter] += 1

    extend("")
    return orders
