rating: 900
prompts: ignore
input_file: shell.in
output_file: shell.out
hints:
  - >-
    Suppose that you knew where the pebble starts. Could you work out the score?
  - >-
    A swap of places $a$ and $b$ moves the pebble only if it is at $a$ or at $b$.
    Where does it end up in each case?
  - >-
    There are only three starts. Play the whole game once for each, and keep the best score.
