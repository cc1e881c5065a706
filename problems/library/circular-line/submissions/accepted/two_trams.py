def steps_between(stop, goal):
    steps = 0
    while stop is not goal:
        stop = stop.next
        steps += 1
    return steps


def measure_line(start):
    slow = fast = start
    while True:
        if fast is None or fast.next is None:
            return steps_between(start, None), 0
        slow, fast = slow.next, fast.next.next
        if slow is fast:
            break
    # At the same speed, from the start and from here, they meet where the loop begins.
    slow, tail = start, 0
    while slow is not fast:
        slow, fast = slow.next, fast.next
        tail += 1
    return tail, 1 + steps_between(slow.next, slow)
