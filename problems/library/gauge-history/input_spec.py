import json
from string import ascii_lowercase


def describe(test):
    # With few letters and short names, a gauge is likely to come up again.
    n, longest, letters = test.line(n=(0, 40_000), longest=(1, 10), letters=(1, 26))
    latest = {}
    steps = []
    for _ in range(n):
        method = test.line(method=["record", "level_at"])
        name = test.string("name", 1, longest, ascii_lowercase[:letters])
        if method == "record":
            latest[name], level = test.line(time=(latest.get(name, 0), 10**6), level=(-1000, 1000))
            steps.append((method, name, latest[name], level))
        else:
            steps.append((method, name, test.line(asked=(0, 10**6))))

    test.code("log = GaugeLog()")
    test.code("seen = []")
    if n <= 100:
        for method, *arguments in steps:
            call = f"log.{method}({', '.join(map(repr, arguments))})"
            test.code(call if method == "record" else f"seen.append({call})")
    else:  # Python would take longer to compile so many lines than to run them.
        test.code(f"import json\nfor method, *arguments in json.loads({json.dumps(steps)!r}):")
        test.code("    if method == 'record':\n        log.record(*arguments)")
        test.code("    else:\n        seen.append(log.level_at(*arguments))")
    test.code("seen")
