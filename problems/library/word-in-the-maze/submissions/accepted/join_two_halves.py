def count_routes(maze, word):
    letter_at = {(r, c): letter for r, row in enumerate(maze) for c, letter in enumerate(row)}

    def walks(start, letters):
        """For each way to spell the letters after `start`, the set of tiles that it steps on."""
        paths = [[start]]
        for letter in letters:
            longer = []
            for path in paths:
                r, c = path[-1]
                for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                    if letter_at.get(near) == letter and near not in path:
                        longer.append([*path, near])
            paths = longer
        return [set(path[1:]) for path in paths]

    middle = len(word) // 2
    total = 0
    for tile, letter in letter_at.items():
        if letter == word[middle]:
            fronts = walks(tile, reversed(word[:middle]))
            backs = walks(tile, word[middle + 1 :])
            total += sum(front.isdisjoint(back) for front in fronts for back in backs)
    return total
