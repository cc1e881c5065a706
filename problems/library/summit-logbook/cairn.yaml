input_file: logbook.txt
must_use: [open]
comparison: layout
rating: 1000
prompts: ignore
hints:
  - >-
    `with open("logbook.txt") as file:` opens the file, and `for line in file:` gives its lines one
    by one.
  - >-
    Each line still has its line break at the end. `line.strip()` removes that, and the spaces at
    both ends. What is then left of a blank line?
  - >-
    Keep two counts: one of all lines, and one of entries. A stripped line is an entry if it is not
    empty and does not start with `#`.
