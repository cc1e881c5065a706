from heapq import heappush, heapreplace


def beds_needed(bookings):
    free_at = []  # For each bed, the time at which its latest guest leaves.
    for arrives, leaves in sorted(bookings):
        if free_at and free_at[0] <= arrives:
            heapreplace(free_at, leaves)
        else:
            heappush(free_at, leaves)
    return len(free_at)
