def read_notes(notes):
    readings = []
    smudged = 0
    for note in notes:
        try:
            readings.append(int(note))
        except ValueError:
            smudged += 1
    return readings, smudged
