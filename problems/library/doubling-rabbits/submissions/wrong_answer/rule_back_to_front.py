# Multiplies the oldest count by c_1, which belongs to the newest.
MOD = 1_000_000_007


def times(a, b):
    return [[sum(row[i] * b[i][j] for i in range(k)) % MOD for j in range(len(b[0]))] for row in a]


k, n = map(int, input().split())
jump = [[int(j == i + 1) for j in range(k)] for i in range(k - 1)]
jump.append(list(map(int, input().split())))
window = [[int(count)] for count in input().split()]
years = n - 1
while years:
    if years % 2:
        window = times(jump, window)
    jump = times(jump, jump)
    years //= 2
print(window[0][0])
