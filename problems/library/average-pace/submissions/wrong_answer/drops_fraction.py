# Divides with //, which throws the fraction away.
n = int(input())
print(sum(map(int, input().split())) // n)
