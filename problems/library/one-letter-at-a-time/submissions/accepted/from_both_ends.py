from string import ascii_lowercase


def fewest_changes(start, goal, words):
    if start == goal:
        return 0
    if goal not in words:
        return None
    unseen = set(words) - {start, goal}
    layer, other_layer = {start}, {goal}
    changes = 0
    while layer:
        changes += 1
        nearby = {
            word[:at] + letter + word[at + 1 :]
            for word in layer
            for at in range(len(word))
            for letter in ascii_lowercase
        }
        if nearby & other_layer:
            return changes
        layer = nearby & unseen
        unseen -= layer
        if len(layer) > len(other_layer):
            layer, other_layer = other_layer, layer
    return None
