# Takes one character for each number, which works only up to 9.
line = input()
print(int(line[0]) + int(line[-1]))
