rating: 800
prompts: ignore
hints:
  - >-
    Each call of `input()` reads one line. Call it twice, and keep each line in a variable of its
    own.
  - >-
    An f-string puts a variable into text. If `name` is `"Mira"`, then `f"Bye, {name}."` is `"Bye,
    Mira."`.
  - >-
    Copy the sentence from the first sample into `print(f"...")`. Then put your two variables, in
    braces, where the name and the place stand.
