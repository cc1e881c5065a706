# Tries every count of every kind, and so works out the same amounts again and again.
def fewest_stamps(values, amount):
    if not values:
        return None if amount else 0
    options = []
    for count in range(amount // values[0] + 1):
        rest = fewest_stamps(values[1:], amount - count * values[0])
        if rest is not None:
            options.append(count + rest)
    return min(options, default=None)
