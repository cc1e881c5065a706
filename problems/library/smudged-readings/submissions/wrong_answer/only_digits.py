# Relies on isdigit, which refuses signs and spaces.
def read_notes(notes):
    readings = [int(note) for note in notes if note.isdigit()]
    return readings, len(notes) - len(readings)
