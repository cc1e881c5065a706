from functools import cache


@cache
def height(post):
    if post > n:
        return -post  # Pretend that the ridge goes on falling.
    print("?", post, flush=True)
    return int(input())


n = int(input())
# The summit is strictly between `before` and `before + short + long`.
before, short, long = 0, 1, 1
while short + long <= n:
    short, long = long, short + long
while short < long:
    if height(before + short) < height(before + long):
        before += short
    short, long = long - short, short
print("!", before + 1, flush=True)
