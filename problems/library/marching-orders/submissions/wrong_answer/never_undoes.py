# Does not give a letter back after trying it, so at most one order is found.
from collections import Counter


def marching_orders(band):
    waiting = Counter(band)
    orders = []

    def extend(line):
        if len(line) == len(band):
            orders.append(line)
        for letter in sorted(waiting):
            if waiting[letter] > 0 and not line.endswith(letter):
                waiting[letter] -= 1
                extend(line + letter)

    extend("")
    return orders
