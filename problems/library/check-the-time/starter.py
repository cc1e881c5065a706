def to_minutes(text: str) -> int:
    pass
