def find_pair(weights, target):
    order = sorted(range(len(weights)), key=lambda i: weights[i])
    light, heavy = 0, len(order) - 1
    while light < heavy:
        total = weights[order[light]] + weights[order[heavy]]
        if total == target:
            return f"{order[light] + 1} {order[heavy] + 1}"
        if total < target:
            light += 1
        else:
            heavy -= 1
    return "none"


n, target = map(int, input().split())
print(find_pair(list(map(int, input().split())), target))
