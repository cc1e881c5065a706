PLACES = ["forest", "hut", "lake", "pass", "ridge"]
TEMPERATURES = sorted(range(-20, 31), key=abs)


def rows_for(days):
    """A row has no spaces, so it is one word. These are all the words for those days."""
    return [f"{day},{place},{value}" for day in days for place in PLACES for value in TEMPERATURES]


FIRST_ROWS = rows_for(range(30, 0, -1))
ROWS = {day: rows_for([day]) for day in range(2, 31)}


def describe(test):
    test.line(header=["day,place,temperature"])
    first_day = int(test.line(first_row=FIRST_ROWS).split(",")[0])
    for day in range(first_day + 1, 31):
        test.line(row=ROWS[day])
