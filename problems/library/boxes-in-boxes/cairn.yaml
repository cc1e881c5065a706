kind: function
credits_each_test: true
must_use: [recursion]
rating: 1000
prompts: ignore
hints:
  - >-
    Suppose that someone told you the weight of each box that lies directly in this one. How would
    you finish?
  - >-
    `isinstance(thing, list)` says whether a thing is a box. You are writing a function that weighs
    boxes, and it may call itself.
  - >-
    Start a total at $10$. For each thing in the box, add `weigh(thing)` if it is a list, and the
    thing itself if not. Return the total after the loop.
