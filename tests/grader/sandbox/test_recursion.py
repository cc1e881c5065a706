"""The recursion limit that a program sets is the only one, on every CPython."""

import pytest

from tests.support.factories import grade_source

START = "import _thread, functools, pickle, sys, threading\nn = int(input())\n"
RAISE = "sys.setrecursionlimit(10**6)\n"
CACHED = "@functools.cache\ndef f(i): return i and f(i - 1) + 1\n"
DEEP = {
    "cache": f"{RAISE}{CACHED}print(f(n))",
    "bounded and typed": f"""{RAISE}
@functools.lru_cache(maxsize=2, typed=True)
def f(i, step=1): return i and f(i - step, step=step) + 1
print(f(n))
assert f.cache_info() == (0, n + 1, 2, 2)
assert pickle.loads(pickle.dumps(f)) is f
f.cache_clear()
assert f.cache_info().currsize == 0
""",
    "method": f"""{RAISE}
class Solver:
    @functools.lru_cache(None)
    def f(self, i): return i and self.f(i - 1) + 1
print(Solver().f(n))
""",
    "generator": f"{RAISE}def f(i): return i and sum(f(j) for j in [i - 1]) + 1\nprint(f(n))",
    "map": f"{RAISE}def f(i): return i and max(map(f, [i - 1])) + 1\nprint(f(n))",
    "thread": f"{RAISE}{CACHED}threading.Thread(target=lambda: print(f(n))).start()",
    "low-level thread": f"""{RAISE}{CACHED}
done = threading.Event()
_thread.start_new_thread(lambda i: (print(f(i)), done.set()), (n,))
done.wait()
""",
    "limit raised in the thread": f"""{CACHED}
def main():
    {RAISE}    print(f(n))
threading.Thread(target=main).start()
""",
    "limit raised after the thread began": f"""{CACHED}
(ended := threading.Thread()).start()
go = threading.Event()
threading.Thread(target=lambda: go.wait() and print(f(n))).start()
ended.join()
{RAISE}go.set()
""",
    "largest limit": f"sys.setrecursionlimit(2**31 - 1)\n{CACHED}print(eval('f(n)'))",
}


def graded(slot, source, depth=100_000):
    tests = [(f"{depth}\n", f"{depth}\n")]
    return grade_source(slot, START + source, tests=tests, time_ms=10_000, memory_mib=512)


@pytest.mark.parametrize("name", DEEP)
def test_deep_recursion_through_c_code_is_accepted(slot_of_each_python, name):
    result = graded(slot_of_each_python, DEEP[name])
    assert result.verdict == "AC", result.tests[0].stderr


@pytest.mark.parametrize("depth", [450, 100_000])
def test_a_cached_call_takes_no_more_of_the_limit_than_usual(slot_of_each_python, depth):
    # 3.11 counts the cache as a call of its own.
    frames = "2 * n" if slot_of_each_python.host.interpreter.version < (3, 12) else "n"
    source = f"sys.setrecursionlimit({frames} + 10)\n{CACHED}print(f(n))"
    assert graded(slot_of_each_python, source, depth).verdict == "AC"


def test_the_limit_still_ends_a_recursion_with_only_the_programs_frames(slot_of_each_python):
    source = f"sys.setrecursionlimit(n // 2)\n{CACHED}print(f(n))"
    (test,) = graded(slot_of_each_python, source, depth=30_000).tests
    assert (test.verdict, test.ending.exception.name) == ("RTE", "RecursionError")
    files = {line.split('"')[1] for line in test.stderr.splitlines() if line.startswith("  File")}
    assert files == {"solution.py"}
