input()  # The lengths are not needed.
first = set(map(int, input().split()))
second = set(map(int, input().split()))
answers = {"both:": first & second, "first:": first - second, "second:": second - first}
for label, signposts in answers.items():
    if signposts:
        print(label, *sorted(signposts))
    else:
        print(label, "none")
