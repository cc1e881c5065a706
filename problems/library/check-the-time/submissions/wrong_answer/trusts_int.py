# Leaves the form to split and int, which accept "7:30" and "07:+5".
def to_minutes(text):
    hour, minute = map(int, text.split(":"))
    if not (0 <= hour <= 23 and 0 <= minute <= 59):
        raise ValueError("there is no such time")
    return hour * 60 + minute
