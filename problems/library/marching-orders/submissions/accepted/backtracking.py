from collections import Counter


def marching_orders(band):
    waiting = Counter(band)
    letters = sorted(waiting)
    orders = []

    def extend(line):
        if len(line) == len(band):
            orders.append(line)
        for letter in letters:
            if waiting[letter] > 0 and not line.endswith(letter):
                waiting[letter] -= 1
                extend(line + letter)
                waiting[letter] += 1

    extend("")
    return orders
