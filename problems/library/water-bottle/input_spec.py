def describe(test):
    for name in "ab":
        test.call(f"{name} = Bottle", test.line(capacity=(1, 2000)))
    test.code("log = []")
    for _ in range(test.line(calls=(0, 30))):
        name, method, amount = test.line(
            bottle=["a", "b"], method=["fill", "drink", "pour_into"], amount=(0, 5000)
        )
        if method == "pour_into":
            test.code("a.pour_into(b)" if name == "a" else "b.pour_into(a)")
        else:
            test.code(f"log.append({name}.{method}({amount}))")
    test.code("log, a.level(), b.level()")
