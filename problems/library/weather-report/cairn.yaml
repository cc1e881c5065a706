input_file: weather.csv
must_write: [summary.csv]
must_use: [open]
comparison: by_line
rating: 1000
prompts: ignore
hints:
  - >-
    Do it in two parts. First read all of `weather.csv`, and collect the temperatures of each place.
    Then write `summary.csv`.
  - >-
    `csv.DictReader(file)` reads the header for you, and gives each row as a dictionary. Its values
    are text, so use `int(row["temperature"])`.
  - >-
    Keep a dictionary from each place to a list of its temperatures. Then open the summary with
    `open("summary.csv", "w", newline="")`, and give `csv.writer(file).writerow` the header and a
    row for each place.
