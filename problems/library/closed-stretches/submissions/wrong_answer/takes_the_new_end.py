# Always takes the new notice's end, so a notice inside a stretch cuts it short.
def closed_stretches(notices):
    stretches = []
    for start, end in sorted(notices):
        if stretches and start <= stretches[-1][1]:
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    return stretches
