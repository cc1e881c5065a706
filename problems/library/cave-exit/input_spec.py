def describe(test):
    h, w = test.line(h=(1, 200), w=(1, 200))
    cave = test.grid("cave", h, w, ".#")
    test.require(any("." in row for row in cave), "the cave must have an open square")
    for _ in range(2):
        test.line(
            row=(1, h), column=(1, w), where=lambda row, column: cave[row - 1][column - 1] == "."
        )
