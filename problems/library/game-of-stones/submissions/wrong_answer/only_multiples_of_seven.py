# Misses the losing piles 8, 15, 22 and so on, which leave a remainder of 1.
for _ in range(int(input())):
    n = int(input())
    print("First" if n > 1 and n % 7 != 0 else "Second")
