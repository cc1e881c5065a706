def describe(test):
    question = test.line(question=["add", "compare", "sort"])
    names = "ab" if question == "compare" else "abcdefghij"[: test.line(lengths=(1, 10))]
    for name in names:
        test.call(f"{name} = Length", *test.line(km=(0, 100), m=(0, 5000)))
    if question == "compare":
        test.code("a == b, a < b, b < a")
    elif question == "sort":
        test.code(f"[str(length) for length in sorted([{', '.join(names)}])]")
    elif names == "a":
        test.code("str(a)")
    else:
        test.code(f"str({' + '.join(names)}), str(a), str(b)")
