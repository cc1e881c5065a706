from string import ascii_lowercase


def describe(test):
    n, length, letters = test.line(n=(0, 5000), length=(1, 5), letters=(1, 26))
    alphabet = ascii_lowercase[:letters]  # With few letters, words are likely to be neighbours.
    start = test.string("start", length, length, alphabet)
    words = list(dict.fromkeys(test.string("word", length, length, alphabet) for _ in range(n)))
    if words and test.line(goal_is=["listed", "any"]) == "listed":
        goal = words[test.line(place=(0, len(words) - 1))]
    else:
        goal = test.string("goal", length, length, alphabet)
    test.call("fewest_changes", start, goal, words)
