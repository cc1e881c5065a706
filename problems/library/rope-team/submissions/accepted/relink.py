def without_tired(leader, least):
    if leader is None:
        return None
    rest = without_tired(leader.next, least)
    if leader.energy < least:
        return rest
    leader.next = rest
    return leader
