rating: 900
prompts: ignore
hints:
  - >-
    Besides the position, what else must you remember from one line of the notebook to the next?
  - >-
    Number the directions clockwise: north is 0, east is 1, south is 2 and west is 3. What does a
    right turn do to that number? What does a left turn do?
  - >-
    Add or subtract 1, then take the remainder with `% 4`. Two lists can say how much one step in
    each direction changes $x$ and $y$.
generate:
  secret/20-random-small: LRS 20 0 9 1
  secret/21-only-left: L 999 0 1000 2
  secret/22-farthest: S 1000 1000 1000 3
  secret/23-largest: LRS 1000 0 1000 4
