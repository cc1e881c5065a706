def count_readings(sign, words):
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["end"] = True

    finished = 1  # The readings of all letters so far.
    readers = []  # For each word that is begun: its node, and the readings of what came before it.
    for letter in sign:
        readers.append((root, finished))
        readers = [(node[letter], ways) for node, ways in readers if letter in node]
        finished = sum(ways for node, ways in readers if "end" in node) % 1_000_000_007
    return finished
