def count_routes(maze, word):
    letter_at = {(r, c): letter for r, row in enumerate(maze) for c, letter in enumerate(row)}
    used = set()

    def routes_from(tile, rest):
        if tile in used or letter_at.get(tile) != rest[0]:
            return 0
        if len(rest) == 1:
            return 1
        r, c = tile
        used.add(tile)
        total = 0
        for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            total += routes_from(near, rest[1:])
        used.remove(tile)
        return total

    return sum(routes_from(tile, word) for tile in letter_at)
