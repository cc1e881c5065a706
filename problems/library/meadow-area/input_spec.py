def describe(test):
    span = (-(10**9), 10**9)
    posts = dict.fromkeys(["xa", "ya", "xb", "yb", "xc", "yc"], span)
    for _ in range(test.line(n=(1, 1000))):
        test.line(**posts, where=lambda xa, ya, xb, yb, xc, yc: (xa, ya) != (xb, yb))
