def without_tired(leader, least):
    if leader is None:
        return None
    if leader.energy < least:
        return leader.next
    leader.next = without_tired(leader.next, least)
    return leader
