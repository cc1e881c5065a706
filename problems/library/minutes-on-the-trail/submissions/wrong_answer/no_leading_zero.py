# Writes minutes below 10 with one digit.
n = int(input())
print(f"{n // 60}:{n % 60}")
