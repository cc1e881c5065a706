pieces = input().split()
a = int(pieces[0])
b = int(pieces[1])
print(a + b)
