"""Small problems' own programs, for the tests of checkers and interaction."""

# Any two numbers that add up to the input are right.
SPLIT_CHECKER = """\
import sys
total = int(open(sys.argv[1]).read())
words = sys.stdin.read().split()
if len(words) == 2 and all(word.isdigit() for word in words) and sum(map(int, words)) == total:
    sys.exit(42)
with open(sys.argv[3] + "judgemessage.txt", "w") as message:
    print("the sum is not", total, *sys.argv[4:], file=message)
sys.exit(43)
"""
SPLIT_CHECKER_CPP = """\
#include <fstream>
#include <iostream>
int main(int, char **words) {
    long total, a, b;
    std::ifstream(words[1]) >> total;
    return std::cin >> a >> b && a + b == total ? 42 : 43;
}
"""
# The input is a number up to 100, to be found in seven guesses.
GUESS_INTERACTOR = """\
import sys
secret = int(open(sys.argv[1]).read())
for _ in range(7):
    line = sys.stdin.readline().strip()
    if not line.isdigit():
        break
    print("=" if int(line) == secret else "<" if secret < int(line) else ">", flush=True)
    if int(line) == secret:
        sys.exit(42)
sys.exit(43)
"""
GUESSER = """\
low, high = 1, 100
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "=":
        break
    low, high = (low, guess - 1) if reply == "<" else (guess + 1, high)
"""
# Prints whether a mark out of 100 is a pass.
PASS_MARK = 'mark = int(input())\nprint("pass" if mark >= 50 else "fail")\n'
PASS_MARK_SPEC = "def describe(test):\n    test.line(mark=(0, 100))\n"
