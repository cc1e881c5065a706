# Assumes that the last pole is the longest.
a = int(input())
b = int(input())
c = int(input())
if c >= a + b:
    print("impossible")
elif a == b == c:
    print("equilateral")
elif a == b or b == c or c == a:
    print("isosceles")
else:
    print("scalene")
