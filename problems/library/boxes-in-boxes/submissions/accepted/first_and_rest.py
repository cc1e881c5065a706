def weigh(box):
    if isinstance(box, int):  # It is a part.
        return box
    if box == []:
        return 10
    return weigh(box[0]) + weigh(box[1:])
