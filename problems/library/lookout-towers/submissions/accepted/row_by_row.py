def count_plans(moor):
    columns, sums, differences = set(), set(), set()

    def plans_from(row):
        if row == len(moor):
            return 1
        total = 0
        for column, square in enumerate(moor[row]):
            if square == "#" or column in columns:
                continue
            rising, falling = row + column, row - column
            if rising not in sums and falling not in differences:
                columns.add(column)
                sums.add(rising)
                differences.add(falling)
                total += plans_from(row + 1)
                columns.remove(column)
                sums.remove(rising)
                differences.remove(falling)
        return total

    return plans_from(0)
