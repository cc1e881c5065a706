def without_tired(leader, least):
    if leader and leader.energy >= least:
        return type(leader)(leader.name, leader.energy, without_tired(leader.next, least))
    return leader and without_tired(leader.next, least)
