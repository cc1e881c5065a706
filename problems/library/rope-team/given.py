class Climber:
    def __init__(self, name, energy, next=None):
        self.name, self.energy, self.next = name, energy, next


def team(energies):
    """Climbers with these energies, named 1, 2, 3 and so on."""
    leader = None
    for name in range(len(energies), 0, -1):
        leader = Climber(name, energies[name - 1], leader)
    return leader


def names(leader):
    return [] if leader is None else [leader.name, *names(leader.next)]
