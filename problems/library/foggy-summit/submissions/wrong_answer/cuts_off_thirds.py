# Spends two questions to cut off only a third of the range, which takes too many.
def height(post):
    print("?", post, flush=True)
    return int(input())


low = 1
high = int(input())
while low < high:
    third = (high - low) // 3
    if height(low + third) < height(high - third):
        low += third + 1
    else:
        high -= third + 1
print("!", low, flush=True)
