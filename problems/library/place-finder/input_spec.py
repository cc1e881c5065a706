import json
from string import ascii_lowercase


def describe(test):
    # With few letters and short names, a name is likely to come up again.
    n, longest, letters = test.line(n=(0, 30_000), longest=(1, 10), letters=(1, 26))
    steps = []
    for _ in range(n):
        method = test.line(method=["add", "remove", "count"])
        kind, shortest = ("prefix", 0) if method == "count" else ("name", 1)
        steps.append((method, test.string(kind, shortest, longest, ascii_lowercase[:letters])))

    test.code("finder = PlaceFinder()")
    test.code("seen = []")
    if n <= 100:
        for method, text in steps:
            call = f"finder.{method}({text!r})"
            test.code(f"seen.append({call})" if method == "count" else call)
    else:  # Python would take longer to compile so many lines than to run them.
        test.code(f"import json\nfor method, text in json.loads({json.dumps(steps)!r}):")
        test.code("    if method == 'count':\n        seen.append(finder.count(text))")
        test.code("    else:\n        getattr(finder, method)(text)")
    test.code("seen")
