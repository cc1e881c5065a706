n = int(input())
heaps = list(map(int, input().split()))

# The values of the binary columns that hold an odd number of ones, smallest first.
odd_columns = []
for power in range(30):
    column = 2**power
    if len([size for size in heaps if size & column]) % 2 == 1:
        odd_columns.append(column)

if odd_columns:
    chosen = max(i for i in range(n) if heaps[i] & odd_columns[-1])
    taken = 0
    for column in odd_columns:
        if heaps[chosen] & column:
            taken += column  # A one becomes a zero.
        else:
            taken -= column  # A zero becomes a one.
    print(chosen + 1, taken)
else:
    print("none")
