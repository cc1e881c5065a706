# Does not join notices that only touch.
def closed_stretches(notices):
    stretches = []
    for start, end in sorted(notices):
        if stretches and start < stretches[-1][1]:
            stretches[-1][1] = max(stretches[-1][1], end)
        else:
            stretches.append([start, end])
    return stretches
