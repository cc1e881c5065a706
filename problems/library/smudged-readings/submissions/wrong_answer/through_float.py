# Converts with float first, so a note such as 2.5 passes as 2.
def read_notes(notes):
    readings = []
    smudged = 0
    for note in notes:
        try:
            readings.append(int(float(note)))
        except (ValueError, OverflowError):
            smudged += 1
    return readings, smudged
