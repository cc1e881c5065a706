# Leaves row 0 and column 0 at zero, so letters at the front come and go for free.
def fewest_fixes(old, new):
    table = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i, letter in enumerate(old):
        for j, wanted in enumerate(new):
            replace = table[i][j] + (letter != wanted)
            table[i + 1][j + 1] = min(table[i][j + 1] + 1, table[i + 1][j] + 1, replace)
    return table[-1][-1]
