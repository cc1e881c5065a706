a = int(input())
b = int(input())
c = int(input())

# After these three steps, a <= b <= c.
if a > b:
    a, b = b, a
if b > c:
    b, c = c, b
if a > b:
    a, b = b, a

if a + b <= c:
    print("impossible")
elif a == c:
    print("equilateral")
elif a < b < c:
    print("scalene")
else:
    print("isosceles")
