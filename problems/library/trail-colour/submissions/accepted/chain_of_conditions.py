slope = int(input())
if slope < 10:
    print("green")
elif slope < 25:
    print("blue")
elif slope < 40:
    print("red")
else:
    print("black")
