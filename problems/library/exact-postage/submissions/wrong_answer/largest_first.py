# Always takes the largest stamp that fits, which may need more stamps or get stuck.
def fewest_stamps(values, amount):
    stamps = 0
    for value in sorted(values, reverse=True):
        stamps += amount // value
        amount %= value
    return None if amount else stamps
