# Numbers a diagonal by abs(row - column), which takes two different diagonals for one.
def count_plans(moor):
    def plans_from(row, columns, sums, differences):
        if row == len(moor):
            return 1
        total = 0
        for c, square in enumerate(moor[row]):
            gap = abs(row - c)
            if (
                square == "."
                and c not in columns
                and row + c not in sums
                and gap not in differences
            ):
                total += plans_from(row + 1, columns | {c}, sums | {row + c}, differences | {gap})
        return total

    return plans_from(0, set(), set(), set())
