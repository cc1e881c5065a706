def describe(test):
    limit, n = test.line(limit=(0, 20), n=(0, 8))
    test.call("bag = Rucksack", limit)
    packed = {}
    for _ in range(n):
        name, weight = test.line(name=["map", "rope", "tent"], weight=(0, 20))
        if name in packed:
            del packed[name]
            test.call("bag.unpack", name)
        elif weight + sum(packed.values()) <= limit:
            packed[name] = weight
            test.call("bag.pack", name, weight)
    test.code("bag.room(), len(bag)")
