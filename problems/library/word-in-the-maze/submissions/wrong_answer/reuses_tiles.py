# Does not remember the used tiles, so a route may step on one twice.
def count_routes(maze, word):
    def routes_from(r, c, at):
        if not (0 <= r < len(maze) and 0 <= c < len(maze[0])) or maze[r][c] != word[at]:
            return 0
        if at == len(word) - 1:
            return 1
        nearby = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
        return sum(routes_from(*near, at + 1) for near in nearby)

    return sum(routes_from(r, c, 0) for r in range(len(maze)) for c in range(len(maze[0])))
