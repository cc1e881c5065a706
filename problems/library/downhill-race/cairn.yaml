rating: 1900
prompts: ignore
hints:
  - >-
    With one stone, you can mark each camp as winning or losing, from the bottom up. With several
    stones that is not enough: two winning stones may make a win or a loss.
  - >-
    Give each camp the smallest number $0, 1, 2, \dots$ that none of the camps one path below it
    has. From a camp with number $g$, which numbers can a stone surely reach, and which can it not?
  - >-
    A stone at a camp with number $g$ acts like a heap of $g$ stones in the problem Many Heaps.
    Combine the stones with XOR.
generate:
  secret/20-random-sparse: random 30 25 40 1
  secret/21-random-dense: random 12 30 40 2
  secret/22-small-complete: complete 9 36 40 3
  secret/23-small-chain: chain 14 24 40 4
  secret/24-large-numbers: complete 270 36315 300 5
  secret/25-largest-chain: chain 20000 40000 1000 6
