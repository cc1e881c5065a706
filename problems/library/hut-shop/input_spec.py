ITEMS = [
    "apple",
    "bread",
    "cake",
    "cheese",
    "cocoa",
    "map",
    "nuts",
    "soap",
    "soup",
    "tea",
    "teabag",
    "water",
]


def describe(test):
    unlisted = list(ITEMS)
    for _ in range(test.line(n=(1, 12))):
        item, _ = test.line(listed=unlisted, price=(0, 1000))
        unlisted = [other for other in unlisted if other != item]
    for _ in range(test.line(m=(1, 100))):
        test.line(ordered=ITEMS, count=(1, 20))
