# Every reading from -80.0 to 120.0, with those nearest to zero first.
READINGS = [f"{tenths / 10:.1f}" for tenths in sorted(range(-800, 1201), key=abs)]


def describe(test):
    test.line(f=READINGS)
