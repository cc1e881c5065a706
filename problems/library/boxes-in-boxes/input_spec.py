def describe(test):
    outer = []
    open_boxes = [outer]
    for _ in range(test.line(things=(0, 200))):
        # Close some of the innermost boxes, and put the next thing in the one that is then open.
        closed = test.line(closed=(0, len(open_boxes) - 1))
        del open_boxes[len(open_boxes) - closed :]
        kind, grams = test.line(kind=["part", "box"], grams=(1, 1000))
        if kind == "box" and len(open_boxes) < 30:
            open_boxes[-1].append([])
            open_boxes.append(open_boxes[-1][-1])
        else:
            open_boxes[-1].append(grams)
    test.call("weigh", outer)
