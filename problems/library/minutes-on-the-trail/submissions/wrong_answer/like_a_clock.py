# Starts again from 0 after 24 hours, as a clock does.
n = int(input())
print(f"{n // 60 % 24}:{n % 60:02}")
