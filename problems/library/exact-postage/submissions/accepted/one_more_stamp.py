def fewest_stamps(values, amount):
    seen = {amount}
    layer = {amount}  # What may be left to pay after `stamps` stamps, and after no fewer.
    stamps = 0
    while layer:
        if 0 in layer:
            return stamps
        layer = {left - value for left in layer for value in values if value <= left} - seen
        seen |= layer
        stamps += 1
    return None
