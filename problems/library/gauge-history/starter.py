class GaugeLog:
    def __init__(self) -> None:
        pass

    def record(self, name: str, time: int, level: int) -> None:
        pass

    def level_at(self, name: str, time: int) -> int | None:
        pass
