# Divides with //, which rounds down to a whole number.
f = float(input())
print((f - 32) * 5 // 9)
