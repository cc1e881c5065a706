# Goes on from the newest word instead of the oldest, so the way found may not be the shortest.
from string import ascii_lowercase


def fewest_changes(start, goal, words):
    unseen = set(words) - {start}
    stack = [(start, 0)]
    while stack:
        word, changes = stack.pop()
        if word == goal:
            return changes
        for at in range(len(word)):
            head, tail = word[:at], word[at + 1 :]
            for near in [head + letter + tail for letter in ascii_lowercase]:
                if near in unseen:
                    unseen.remove(near)
                    stack.append((near, changes + 1))
    return None
