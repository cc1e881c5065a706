rating: 900
prompts: ignore
hints:
  - >-
    `input().split()` cuts the line into words, however many spaces are between them.
  - >-
    `words[-1]` is the last word, and `words[:-1]` is all the words before it. A word works alike:
    `word[0]` is its first letter, and `word[1:]` is the rest.
  - >-
    Start with an empty string. For each word but the last, add `word[0].upper()`, a full stop and a
    space. Then add the last word, with `.upper()` on its first letter and `.lower()` on the rest.
