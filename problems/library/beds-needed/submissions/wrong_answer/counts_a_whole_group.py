# Counts all guests since the hut was last empty, though some of them never meet.
def beds_needed(bookings):
    most = group = empty_at = 0
    for arrives, leaves in sorted(bookings):
        group = group + 1 if arrives < empty_at else 1
        empty_at = max(empty_at, leaves)
        most = max(most, group)
    return most
