from collections import defaultdict, deque


def patterns(word):
    return [word[:at] + "_" + word[at + 1 :] for at in range(len(word))]


def fewest_changes(start, goal, words):
    fitting = defaultdict(list)
    for word in words:
        for pattern in patterns(word):
            fitting[pattern].append(word)

    changes = {start: 0}
    queue = deque([start])
    while queue:
        word = queue.popleft()
        for pattern in patterns(word):
            for near in fitting.pop(pattern, []):
                if near not in changes:
                    changes[near] = changes[word] + 1
                    queue.append(near)
    return changes.get(goal)
