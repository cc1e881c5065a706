# Adds the pieces before converting them, so 3 and 4 make 34.
pieces = input().split()
print(int(pieces[0] + pieces[1]))
