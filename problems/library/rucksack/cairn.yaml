kind: function
module: rucksack
credits_each_test: true
rating: 900
prompts: ignore
hints:
  - >-
    A dictionary from names to weights holds all that a rucksack needs to know, beside its limit. Make it in `__init__`, so that each rucksack has its own.
  - >-
    Check everything before you change anything, so that a refused item leaves no trace.
