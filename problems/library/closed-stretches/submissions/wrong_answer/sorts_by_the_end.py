# Sorts by the ends, so a long notice joins only the last of the stretches that it covers.
def closed_stretches(notices):
    stretches = []
    for start, end in sorted(notices, key=lambda notice: notice[1]):
        if stretches and start <= stretches[-1][1]:
            stretches[-1] = [min(stretches[-1][0], start), end]
        else:
            stretches.append([start, end])
    return stretches
