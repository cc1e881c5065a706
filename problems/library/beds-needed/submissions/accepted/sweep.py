def beds_needed(bookings):
    events = []
    for arrives, leaves in bookings:
        events += [(arrives, 1), (leaves, -1)]
    guests = most = 0
    for _, change in sorted(events):  # At equal times, -1 comes before 1.
        guests += change
        most = max(most, guests)
    return most
