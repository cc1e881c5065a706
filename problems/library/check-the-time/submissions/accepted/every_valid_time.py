def to_minutes(text):
    minutes = 0
    for hour in range(24):
        for minute in range(60):
            if text == f"{hour:02}:{minute:02}":
                return minutes
            minutes += 1
    raise ValueError(f"{text!r} is not a time")
