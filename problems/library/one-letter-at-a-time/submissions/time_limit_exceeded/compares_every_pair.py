# Compares each word that it reaches with every word of the list.
from collections import deque


def fewest_changes(start, goal, words):
    changes = {start: 0}
    queue = deque([start])
    while queue:
        word = queue.popleft()
        for other in words:
            if other not in changes and sum(a != b for a, b in zip(word, other, strict=True)) == 1:
                changes[other] = changes[word] + 1
                queue.append(other)
    return changes.get(goal)
