from itertools import accumulate

h, w, q = map(int, input().split())
field = [list(map(int, input().split())) for _ in range(h)]
looks = [[] for _ in range(h + 1)]  # What to look up after each number of rows.
for patch in range(q):
    top, left, bottom, right = map(int, input().split())
    looks[top - 1].append((patch, left, right, -1))
    looks[bottom].append((patch, left, right, 1))

answers = [0] * q
column_totals = [0] * w
for rows_done, row in enumerate(field, start=1):
    for column, berries in enumerate(row):
        column_totals[column] += berries
    prefix = [0, *accumulate(column_totals)]
    for patch, left, right, sign in looks[rows_done]:
        answers[patch] += sign * (prefix[right] - prefix[left - 1])
print("\n".join(map(str, answers)))
