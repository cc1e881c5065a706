def in_order(ponies):
    if len(ponies) == 1:
        return ponies
    half = len(ponies) // 2
    first, second = in_order(ponies[:half]), in_order(ponies[half:])
    line = []
    while first and second:
        print("?", first[0], second[0], flush=True)
        winning_half = first if int(input()) == first[0] else second
        line.append(winning_half.pop(0))
    return line + first + second


n = int(input())
print("!", *in_order(list(range(1, n + 1))), flush=True)
