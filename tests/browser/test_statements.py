import pytest

from tests.support.barriers import assert_no_serious_barrier
from tests.support.factories import write_files
from tests.support.site import cairn

PACKAGE = {
    "problem.yaml": "problem_format_version: 2025-09\nname: DFS على الشجرة\n"
    "limits: {time_limit: 2}\n",
    "cairn.yaml": "hints: ['اضرب العدد $n$ في اثنين.']\n",
    "statement/problem.en.md": """$n$ هو عدد صحيح، اطبع `f(n) + 1;` حيث $a - b \\le 10$.

- עדיף לקרוא את כל הקלט
- 1 <= n <= 100

| اسم | مقدار |
|---|---|
| طول رشته | $|s| \\le 5$ |

```python
print(2 * n)
```
""",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "data/secret/2.in": "21\n",
    "data/secret/2.ans": "42\n",
    "submissions/accepted/right.py": "print(2 * int(input()))\n",
}


@pytest.fixture(scope="module")
def address(site, tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("package") / "mirrored", PACKAGE)
    done = cairn("import", folder, "--publish", **site.environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return "/problems/mirrored/?hints=1"


@pytest.mark.parametrize("width", [1440, 390])
def test_arabic_and_hebrew_run_from_the_right_and_math_and_code_do_not(open_page, address, width):
    page = open_page(viewport={"width": width, "height": 900})
    page.goto(address)

    def directions(selector):
        found = page.locator(f".statement :is({selector})")
        return set(found.evaluate_all("all => all.map(each => getComputedStyle(each).direction)"))

    def lefts(selector):
        return [each.bounding_box()["x"] for each in page.locator(selector).all()]

    assert directions("h1, .prose p, .prose li, .prose td, .hint") == {"rtl"}
    assert directions("math, code, pre") == {"ltr"}
    first, second = lefts(".prose th")
    assert first > second
    n, a, b = lefts(".prose > p math mi")[:3]
    assert a < b
    assert n > page.locator(".prose").first.bounding_box()["width"] / 2
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert_no_serious_barrier(page)
