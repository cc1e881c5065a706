MODULUS = 1_000_000_007

n = int(input())
places = "o" + input() + "o"  # The banks are as good as stones.

# A run of m stones can be walked from end to end in fibonacci[m] ways.
fibonacci = [0, 1]
for _ in range(n + 1):
    fibonacci.append((fibonacci[-1] + fibonacci[-2]) % MODULUS)

ways = 1
for run in places.split("."):
    ways = ways * fibonacci[len(run)] % MODULUS
print(ways)
