# Returns the exception instead of raising it.
def to_minutes(text):
    if len(text) != 5 or text[2] != ":" or not (text[:2] + text[3:]).isdigit():
        return ValueError("a time has the form HH:MM")
    if int(text[:2]) > 23 or int(text[3:]) > 59:
        return ValueError("there is no such time")
    return int(text[:2]) * 60 + int(text[3:])
