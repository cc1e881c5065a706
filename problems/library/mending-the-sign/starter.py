def fewest_fixes(old: str, new: str) -> int:
    pass
