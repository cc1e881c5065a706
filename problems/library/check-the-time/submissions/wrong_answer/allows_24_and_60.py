# Has both upper bounds one too high.
def to_minutes(text):
    if len(text) != 5 or text[2] != ":" or not (text[:2] + text[3:]).isdigit():
        raise ValueError("a time has the form HH:MM")
    if int(text[:2]) > 24 or int(text[3:]) > 60:
        raise ValueError("there is no such time")
    return int(text[:2]) * 60 + int(text[3:])
