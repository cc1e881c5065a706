rating: 2100
prompts: ignore
hints:
  - >-
    Count the plain numbers below a limit. A street is then the difference of two such counts.
  - >-
    Write a number from left to right. To know which endings make it plain, what must you remember
    about the digits so far? It is very little.
  - >-
    Let $f(m, d, s)$ be the number of ways to add $m$ more digits, when the last digit was $d$ and
    the digit sum leaves the remainder $s$. There are only a few thousand such values.
  - >-
    A number below the limit is either shorter, or agrees with it for a while and then has a smaller
    digit. After that place, $f$ counts the endings. Stop following the limit when two of its own
    neighbouring digits are equal.
