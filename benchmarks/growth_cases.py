"""Solutions whose growth is known. Each was model-labelled from its code before it was measured."""

from dataclasses import dataclass

from grader.tasks import Program
from problems.analysis.growth.results import Resource, Shape
from problems.bundled import LIBRARY

LINEAR, QUADRATIC, EXPONENTIAL = Shape.LINEAR, Shape.QUADRATIC, Shape.EXPONENTIAL


@dataclass(frozen=True)
class Known:
    slug: str
    name: str
    program: Program
    variable: str
    shape: Shape
    resource: Resource = Resource.TIME


def bundled(slug: str, name: str, shape: Shape, variable: str = "n") -> Known:
    (file,) = (LIBRARY / slug / "submissions").glob(f"*/{name}")
    language = "cpp" if file.suffix == ".cpp" else "python"
    return Known(slug, name, Program(language, file.read_text("utf-8")), variable, shape)


def own(
    slug: str, name: str, shape: Shape, source: str, resource: Resource = Resource.TIME
) -> Known:
    language = "cpp" if name.endswith(".cpp") else "python"
    return Known(slug, name, Program(language, source), "n", shape, resource)


READ_LIST = "n = int(input().split()[0])\na = list(map(int, input().split()))\n"
SET_UP = "squares = sum(i * i for i in range(1_000_000))\n"
EVERY_STRETCH = """
best = a[0]
for i in range(n):
    total = 0
    for j in range(i, n):
        total += a[j]
        best = max(best, total)
print(best)
"""
EVERY_STRETCH_CPP = """
#include <algorithm>
#include <cstdio>
int a[100000];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    long long best = a[0];
    for (int i = 0; i < n; i++) {
        long long total = 0;
        for (int j = i; j < n; j++) best = std::max(best, total += a[j]);
    }
    printf("%lld\\n", best);
}
"""
EVERY_SUBSEQUENCE = """
best = 0
for mask in range(1 << n):
    kept = [a[i] for i in range(n) if mask >> i & 1]
    if all(x < y for x, y in zip(kept, kept[1:])):
        best = max(best, len(kept))
print(best)
"""
EVERY_PACK = """
from itertools import combinations
n, room = map(int, input().split())
a = list(map(int, input().split()))
print(max(k for k in range(n + 1) for kept in combinations(a, k) if sum(kept) <= room))
"""
TABLE_OF_SUMS = """
from itertools import accumulate
table = [list(accumulate(a[i:])) for i in range(n)]
print(max(map(max, table)))
"""
ALL_SUBSETS = """
subsets = [()]
for x in a:
    subsets += [subset + (x,) for subset in subsets if not subset or subset[-1] <= x]
print(max(len(set(subset)) for subset in subsets))
"""
ROW_FOR_EACH = "rows = [[x] * 500 for x in a]\nprint(max(map(max, rows)))\n"

TIME_CASES = (
    bundled("best-stretch", "lowest_prefix_sum.py", LINEAR),
    bundled("bird-count", "tally.py", LINEAR),
    bundled("cutting-rope", "binary_search.py", LINEAR),
    bundled("ever-higher", "fenwick_tree.py", LINEAR),
    bundled("ferry-queue", "running_load.cpp", LINEAR),
    bundled("guided-walks", "earliest_end.py", LINEAR),
    bundled("longest-trail", "search_twice.py", LINEAR),
    bundled("mountain-roads", "dijkstra.py", LINEAR),
    bundled("stepping-stones", "count_left_to_right.py", LINEAR),
    bundled("endless-signposts", "every_move.py", LINEAR, "k"),
    bundled("last-pebble", "round_by_round.py", LINEAR),
    bundled("round-the-fire", "sings_every_word.py", LINEAR, "k"),
    bundled("best-stretch", "every_pair_of_prefixes.py", QUADRATIC),
    bundled("bird-count", "count_each_name.py", QUADRATIC),
    bundled("coin-row", "leads_by_length.py", QUADRATIC),
    bundled("counting-lakes", "flood_fill.py", QUADRATIC, "h"),
    bundled("guided-walks", "every_earlier_walk.py", QUADRATIC),
    bundled("longest-trail", "search_from_every_camp.py", QUADRATIC),
    bundled("many-heaps", "xor_of_the_others.py", QUADRATIC),
    bundled("matching-packs", "every_pair.py", QUADRATIC),
    bundled("mountain-roads", "every_road_every_round.py", QUADRATIC),
    bundled("packing-light", "searches_each_time.py", QUADRATIC),
    own("best-stretch", "after_set_up.py", QUADRATIC, SET_UP + READ_LIST + EVERY_STRETCH),
    own("best-stretch", "every_stretch.cpp", QUADRATIC, EVERY_STRETCH_CPP),
    bundled("coin-row", "plain_recursion.py", EXPONENTIAL),
    bundled("fair-split", "every_order.py", EXPONENTIAL),
    bundled("fair-split", "recursion.py", EXPONENTIAL),
    bundled("fair-split", "list_all_sums.py", EXPONENTIAL),
    bundled("full-backpack", "every_subset.py", EXPONENTIAL),
    bundled("game-of-stones", "plain_recursion.py", EXPONENTIAL),
    bundled("stepping-stones", "plain_recursion.py", EXPONENTIAL),
    bundled("stones", "every_sequence.py", EXPONENTIAL, "a"),
    own("ever-higher", "every_subsequence.py", EXPONENTIAL, READ_LIST + EVERY_SUBSEQUENCE),
    own("ever-higher", "after_set_up.py", EXPONENTIAL, SET_UP + READ_LIST + EVERY_SUBSEQUENCE),
    own("ever-higher", "all_subsets.py", EXPONENTIAL, READ_LIST + ALL_SUBSETS),
    own("packing-light", "every_pack.py", EXPONENTIAL, EVERY_PACK),
)
MEMORY_CASES = (
    own("best-stretch", "row_for_each.py", LINEAR, READ_LIST + ROW_FOR_EACH, Resource.MEMORY),
    own("best-stretch", "table.py", QUADRATIC, READ_LIST + TABLE_OF_SUMS, Resource.MEMORY),
    own("ever-higher", "all_subsets.py", EXPONENTIAL, READ_LIST + ALL_SUBSETS, Resource.MEMORY),
)
