def to_minutes(text):
    if len(text) != 5 or text[2] != ":":
        raise ValueError("a time has the form HH:MM")
    hour, minute = text[:2], text[3:]
    if not hour.isdigit() or not minute.isdigit():
        raise ValueError("the hour and the minute must be digits")
    if int(hour) > 23 or int(minute) > 59:
        raise ValueError("there is no such time")
    return int(hour) * 60 + int(minute)
