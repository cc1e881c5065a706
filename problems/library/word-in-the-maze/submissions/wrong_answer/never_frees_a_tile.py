# Keeps a tile marked after backing out of it, so other routes from that start cannot use it.
def count_routes(maze, word):
    letter_at = {(r, c): letter for r, row in enumerate(maze) for c, letter in enumerate(row)}

    def routes_from(r, c, at, used):
        if (r, c) in used or letter_at.get((r, c)) != word[at]:
            return 0
        if at == len(word) - 1:
            return 1
        used.add((r, c))
        nearby = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
        return sum(routes_from(*near, at + 1, used) for near in nearby)

    return sum(routes_from(r, c, 0, set()) for r, c in letter_at)
