def fewest_fixes(old, new):
    row = list(range(len(new) + 1))
    for letter in old:
        above, row = row, [row[0] + 1]
        for j, wanted in enumerate(new):
            take_off = above[j + 1] + 1
            put_in = row[j] + 1
            keep_or_replace = above[j] + (letter != wanted)
            row.append(min(take_off, put_in, keep_or_replace))
    return row[-1]
