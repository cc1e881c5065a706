rating: 800
prompts: ignore
hints:
  - >-
    `input()` gives you the whole line as text. `input().split()` cuts it at the space, into two
    pieces of text.
  - >-
    Adding pieces of text only joins them: `"3" + "4"` is `"34"`. Use `int()` to turn each piece
    into a number first.
  - >-
    Add the two numbers and give the result to `print()`. Print nothing else.
