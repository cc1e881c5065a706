# Goes through all the bookings for each arrival.
def beds_needed(bookings):
    most = 0
    for time, _ in bookings:
        most = max(most, sum(arrives <= time < leaves for arrives, leaves in bookings))
    return most
