rating: 1000
prompts: ignore
hints:
  - >-
    Start small. With $0$ stones or $1$ stone, the player to move has already lost.
    From which piles can you leave your opponent one of those in a single move?
  - >-
    Call a pile *winning* if the player about to move can force a win, and *losing* otherwise.
    The piles $2$ to $6$ are winning. What does each move from $7$ leave for the opponent?
  - >-
    A pile is winning exactly when at least one move leads to a losing pile.
    So you can decide $n$ once you know $n - 2$, $n - 3$ and $n - 5$.
  - >-
    Fill in a table from $0$ upwards. That already solves the problem, but write out the losing
    piles up to $22$ as well. Do you see a pattern?
  - >-
    The losing piles are $0, 1, 7, 8, 14, 15, 21, 22, \ldots$
    Look at their remainders after division by $7$.
