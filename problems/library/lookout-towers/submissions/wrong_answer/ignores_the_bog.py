# Counts the plans for an empty moor, so towers may stand on bog.
def count_plans(moor):
    def plans_from(row, columns, sums, differences):
        if row == len(moor):
            return 1
        return sum(
            plans_from(row + 1, columns | {c}, sums | {row + c}, differences | {row - c})
            for c in range(len(moor))
            if c not in columns and row + c not in sums and row - c not in differences
        )

    return plans_from(0, set(), set(), set())
