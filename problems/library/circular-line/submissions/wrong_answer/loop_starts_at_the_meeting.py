# Takes the stop where the two trams meet for the first stop of the loop.
def steps_between(stop, goal):
    steps = 0
    while stop is not goal:
        stop = stop.next
        steps += 1
    return steps


def measure_line(start):
    slow = fast = start
    while fast and fast.next:
        slow, fast = slow.next, fast.next.next
        if slow is fast:
            return steps_between(start, slow), 1 + steps_between(slow.next, slow)
    return steps_between(start, None), 0
