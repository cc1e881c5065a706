def describe(test):
    nuts = test.line(nuts=(0, 1000))
    people, keep, most = test.line(people=(1, 20), keep=(0, nuts), most=(0, 1000))
    if test.line(limit=["number", "none"]) == "none":
        most = None
    by_position, by_name = [], {}
    for at, (name, value) in enumerate(
        {"nuts": nuts, "people": people, "keep": keep, "most": most}.items()
    ):
        ways = ["position", "name"] if name == "nuts" else ["default", "position", "name"]
        way = test.line(way=ways)
        # An argument can go by position only if all before it did.
        if way == "position" and len(by_position) == at:
            by_position.append(value)
        elif way != "default":
            by_name[name] = value
    test.call("portions", *by_position, **by_name)
