def marching_orders(band: str) -> list[str]:
    pass
