n, k = map(int, input().split())
# Crossings count from 0 here. A jump is 1 move long at first, then 2, 4, 8 and so on.
jump = [int(sign) - 1 for sign in input().split()]
here = 0
while k > 0:
    if k % 2 == 1:
        here = jump[here]
    jump = [jump[middle] for middle in jump]
    k //= 2
print(here + 1)
