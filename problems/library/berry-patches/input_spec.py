def describe(test):
    h, w, q = test.line(h=(1, 300), w=(1, 300), q=(1, 20_000))
    for _ in range(h):
        test.array("berries", w, 0, 999)
    for _ in range(q):
        test.line(
            top=(1, h),
            left=(1, w),
            bottom=(1, h),
            right=(1, w),
            where=lambda top, left, bottom, right: top <= bottom and left <= right,
        )
