# Tests every house of the street, which is enough only for subtask 1.
def is_plain(text, k):
    if any(text[i - 1] == text[i] for i in range(1, len(text))):
        return False
    return sum(map(int, text)) % k == 0


q, k = map(int, input().split())
for _ in range(q):
    first, last = map(int, input().split())
    print(sum(is_plain(str(number), k) for number in range(first, last + 1)))
