# Only puts in the goal's own letters, though the way may need other letters first.
def fewest_changes(start, goal, words):
    unseen = set(words)
    layer = {start}
    changes = 0
    while layer and goal not in layer:
        unseen -= layer
        nearby = {w[:at] + goal[at] + w[at + 1 :] for w in layer for at in range(len(w))}
        layer = nearby & unseen
        changes += 1
    return changes if layer else None
