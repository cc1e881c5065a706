rating: 900
prompts: ignore
hints:
  - >-
    Read the route from left to right. What must you remember about the run that you are in?
  - >-
    Keep the letter of the current run, and its length so far. A different letter ends the run:
    write it down, and start a new one of length $1$.
  - >-
    No letter comes after the last run, so write that one down after the loop. Or add a mark such as
    `.` to the end of the route, so that the loop ends that run too.
