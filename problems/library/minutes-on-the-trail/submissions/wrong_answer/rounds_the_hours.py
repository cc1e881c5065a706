# Rounds to the nearest hour instead of rounding down.
n = int(input())
print(f"{round(n / 60)}:{n % 60:02}")
