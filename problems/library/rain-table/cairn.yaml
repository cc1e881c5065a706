comparison: by_line
rating: 900
prompts: ignore
hints:
  - >-
    Read each row into a list, and keep those lists in another list. `table[day][gauge]` is then one
    number.
  - >-
    `sum(row)` gives the total of a row. A column is no list of its own: it has one number in each
    row.
  - >-
    For each gauge, start a total at $0$ and add `row[gauge]` for every row.
