def without_tired(leader, least):
    pass
