# Puts the whole loop in the try block, so the first smudged note ends it.
def read_notes(notes):
    readings = []
    smudged = 0
    try:
        for note in notes:
            readings.append(int(note))
    except ValueError:
        smudged += 1
    return readings, smudged
