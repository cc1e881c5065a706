piles = map(int, input().split())  # map applies int to each piece of the line.
print(sum(piles))
