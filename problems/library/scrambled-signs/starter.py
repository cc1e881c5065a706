def sign_piles(words: list[str]) -> list[list[str]]:
    pass
