def is_steady(top):
    beads = []
    row = [top] if top else []
    while row:
        beads += row
        row = [below for bead in row for below in (bead.left, bead.right) if below]
    height = {None: 0}
    for bead in reversed(beads):
        height[bead] = 1 + max(height[bead.left], height[bead.right])
    return all(abs(height[bead.left] - height[bead.right]) <= 1 for bead in beads)
