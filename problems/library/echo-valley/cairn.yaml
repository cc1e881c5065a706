rating: 900
prompts: ignore
hints:
  - >-
    First remove everything that does not matter. Can you build a new string that holds only the
    letters?
  - >-
    `c.isalpha()` tells you whether the character `c` is a letter. `text.lower()` gives a copy of
    the text in small letters.
  - >-
    `text[::-1]` is the text backwards. Compare the cleaned text with its reverse.
