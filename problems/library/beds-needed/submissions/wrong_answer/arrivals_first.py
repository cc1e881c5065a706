# At equal times, counts the arrivals before the departures.
def beds_needed(bookings):
    events = [(arrives, 1) for arrives, _ in bookings] + [(leaves, -1) for _, leaves in bookings]
    guests = most = 0
    for _, change in sorted(events, key=lambda event: event[0]):
        guests += change
        most = max(most, guests)
    return most
