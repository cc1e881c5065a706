def count_readings(sign: str, words: list[str]) -> int:
    pass
