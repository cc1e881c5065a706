def advance(line):
    """Changes the list into its next arrangement. Returns False if it was the last."""
    at = len(line) - 2
    while at >= 0 and line[at] >= line[at + 1]:
        at -= 1
    if at < 0:
        return False
    larger = len(line) - 1
    while line[larger] <= line[at]:
        larger -= 1
    line[at], line[larger] = line[larger], line[at]
    line[at + 1 :] = line[:at:-1]
    return True


def marching_orders(band):
    line = sorted(band)
    orders = []
    while True:
        text = "".join(line)
        if not ("bb" in text or "cc" in text or "dd" in text or "ff" in text):
            orders.append(text)
        if not advance(line):
            return orders
