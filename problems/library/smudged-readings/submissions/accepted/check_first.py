def is_readable(note):
    text = note.strip()
    if text.startswith(("+", "-")):
        text = text[1:]
    return text.isdigit()


def read_notes(notes):
    readings = [int(note) for note in notes if is_readable(note)]
    return readings, len(notes) - len(readings)
