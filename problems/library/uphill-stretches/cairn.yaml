kind: function
credits_each_test: true
rating: 800
prompts: ignore
hints:
  - >-
    Walk through the list once. What must you remember about the stretch that you are on?
  - >-
    A stretch ends where the next height is not greater, and also where the list ends. A stretch of just one height is no climb.
