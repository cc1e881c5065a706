def shortest_rollers(border):
    n = len(border)
    agrees = [0] * (n + 1)  # For how many letters border[shift:] agrees with border.
    start = end = 0  # border[start:end] is the match that reaches furthest right.
    rollers = []
    for shift in range(1, n + 1):
        length = min(end - shift, agrees[shift - start]) if shift < end else 0
        while shift + length < n and border[length] == border[shift + length]:
            length += 1
        agrees[shift] = length
        if shift + length > end:
            # This roller prints pieces that no shorter one could.
            rollers += [shift] * (shift + length - end)
            start, end = shift, shift + length
    return rollers


input()
print(" ".join(map(str, shortest_rollers(input()))))
