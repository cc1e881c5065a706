import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: tidy, mistake, deep or open; an even length; a seed.
kind, n = sys.argv[1], int(sys.argv[2])
closing = {"(": ")", "[": "]", "{": "}"}
plan, stack = [], []
for left in range(n, 0, -1):
    may_open = len(stack) < left
    if kind == "open" or not stack or (may_open and (kind == "deep" or rng.random() < 0.5)):
        stack.append(rng.choice("([{"))
        plan.append(stack[-1])
    else:
        plan.append(closing[stack.pop()])
if kind == "mistake":
    i = rng.choice([i for i in range(n * 9 // 10, n) if plan[i] in ")]}"])
    plan[i] = rng.choice(")]}".replace(plan[i], ""))
print("".join(plan))
