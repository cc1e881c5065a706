class Stop:
    def __init__(self, zone, next=None):
        self.zone, self.next = zone, next


def tram_line(zones, back_to):
    """The first stop of a line. Its last stop leads to stop number `back_to`, or to None."""
    stops = [Stop(zone) for zone in zones]
    for at in range(1, len(stops)):
        stops[at - 1].next = stops[at]
    if back_to is not None:
        stops[-1].next = stops[back_to - 1]
    return stops[0] if stops else None


def ride(stop, count):
    """The zones of the first `count` stops of a ride, or of fewer if the line ends."""
    zones = []
    while stop is not None and len(zones) < count:
        zones.append(stop.zone)
        stop = stop.next
    return zones
