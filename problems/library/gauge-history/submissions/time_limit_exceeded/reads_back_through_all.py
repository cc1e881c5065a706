# Walks back through a gauge's readings one by one for each question.
class GaugeLog:
    def __init__(self):
        self.readings = {}

    def record(self, name, time, level):
        self.readings.setdefault(name, []).append((time, level))

    def level_at(self, name, time):
        for moment, level in reversed(self.readings.get(name, [])):
            if moment <= time:
                return level
        return None
