kind: function
must_use: [recursion]
must_not_use: [loop]
rating: 1000
prompts: ignore
hints:
  - >-
    What is the answer for an empty team?
  - >-
    Suppose that a call has already dealt with everyone behind the leader. The leader then either goes in front of that team, or is left out.
