# Only takes letters off and puts them in, so a replacement costs two fixes.
def fewest_fixes(old, new):
    row = list(range(len(new) + 1))
    for letter in old:
        above, row = row, [row[0] + 1]
        for j, wanted in enumerate(new):
            row.append(above[j] if letter == wanted else min(above[j + 1], row[j]) + 1)
    return row[-1]
