import json


def describe(test):
    room, n, highest = test.line(room=(1, 10_000), n=(0, 60_000), highest=(0, 10**6))
    steps = []
    for _ in range(n):
        method, book = test.line(method=["put", "look"], book=(0, highest))
        steps.append(
            (method, book, test.line(page=(0, 1000))) if method == "put" else (method, book)
        )

    test.call("shelf = Shelf", room)
    if n <= 100:
        calls = [f"shelf.{method}({', '.join(map(str, values))})" for method, *values in steps]
        test.code(f"[{', '.join(calls)}]")
    else:  # Python would take longer to compile so many calls than to run them.
        test.code(f"import json\nsteps = json.loads({json.dumps(steps)!r})")
        test.code("[getattr(shelf, method)(*values) for method, *values in steps]")
