rating: 800
prompts: ignore
hints:
  - >-
    The reading has a decimal point, so `int()` cannot convert it. Use `float()`.
  - >-
    First find how far the reading is above $32$. Use brackets, so that Python subtracts before it
    multiplies.
  - >-
    Multiply `(f - 32)` by $5$ and divide by $9$. Use `/`, which keeps the fraction, and print the
    result without rounding.
