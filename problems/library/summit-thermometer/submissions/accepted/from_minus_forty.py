f = float(input())
above = f + 40  # Both scales show -40 at the same temperature.
celsius = above / 1.8 - 40
print(f"{celsius:.8f}")
