def settle(column):
    stretches = []
    for stretch in column.split("#"):
        stretches.append("." * stretch.count(".") + "o" * stretch.count("o"))
    return "#".join(stretches)


rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]
settled = [settle("".join(column)) for column in zip(*grid, strict=True)]
for line in zip(*settled, strict=True):
    print("".join(line))
