# Goes through the totals downwards, so each kind of stamp is used at most once.
from math import inf


def fewest_stamps(values, amount):
    fewest = [0] + [inf] * amount
    for value in values:
        for total in range(amount, value - 1, -1):
            fewest[total] = min(fewest[total], fewest[total - value] + 1)
    return None if fewest[amount] == inf else fewest[amount]
