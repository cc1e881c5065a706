def half_rounds(roads, steps):
    """For each set of villages visited after village 1, and each end, the least time."""
    layer = {(0, 1): 0}
    for _ in range(steps):
        longer = {}
        for (visited, last), time in layer.items():
            for near, minutes in roads[last]:
                if near != 1 and not visited >> near & 1:
                    state = visited | 1 << near, near
                    if state not in longer or time + minutes < longer[state]:
                        longer[state] = time + minutes
        layer = longer
    return layer


n, m = map(int, input().split())
forwards = [[] for _ in range(n + 1)]
backwards = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b, minutes = map(int, input().split())
    forwards[a].append((b, minutes))
    backwards[b].append((a, minutes))

everywhere = sum(1 << village for village in range(2, n + 1))
homeward = half_rounds(backwards, n - n // 2)
rounds = []
for (visited, middle), time in half_rounds(forwards, n // 2).items():
    partner = (everywhere - visited) | 1 << middle, middle
    if partner in homeward:
        rounds.append(time + homeward[partner])
print(min(rounds, default=-1))
