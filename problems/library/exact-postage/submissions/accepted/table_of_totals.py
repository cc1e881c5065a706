from math import inf


def fewest_stamps(values, amount):
    fewest = [0]
    for total in range(1, amount + 1):
        before = [fewest[total - value] for value in values if value <= total]
        fewest.append(min(before, default=inf) + 1)
    return None if fewest[amount] == inf else fewest[amount]
