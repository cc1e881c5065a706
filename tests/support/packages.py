"""Small packages in the formats of Polygon and DMOJ. Each asks for twice a number."""

from tests.support.factories import DOUBLER

DESCRIPTOR = """<?xml version="1.0" encoding="utf-8"?>
<problem>
  <names><name language="russian" value="Вдвое"/><name language="english" value="Double"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>67108864</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test sample="true"/><test cmd="gen 7"/><test cmd="gen 8"/></tests>
    </testset>
  </judging>
  <files>
    <resources><file path="files/limits.py"/></resources>
    <executables>
      <executable><source path="files/gen.py" type="python.3"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/wrong.py" type="python.3"/></solution>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      <solution tag="accepted"><source path="solutions/Slow.kt" type="kotlin"/></solution>
    </solutions>
  </assets>
  <tags><tag value="math"/></tags>
</problem>
"""
POLYGON_FILES = {
    "tests/01": "21\r\n",
    "files/gen.py": "import sys\nprint(sys.argv[1])\n",
    "files/limits.py": "SMALL = 99\n",
    "files/val.py": "import limits, sys\n"
    "assert 'small' not in sys.argv or int(input()) <= limits.SMALL",
    "files/check.py": "import sys\n"
    "sys.exit(len({open(name).read() for name in sys.argv[2:4]}) - 1)",
    "files/talk.py": "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n"
    "open(sys.argv[2], 'w').write(input() + '\\n')",
    "solutions/main.py": DOUBLER,
    "solutions/wrong.py": "print(42)\n",
    "solutions/Slow.kt": "class Slow {}\n",
    "statement-sections/english/legend.tex": "Print \\textbf{twice} $n$.\r\n",
    "statement-sections/english/input.tex": "One number.",
    "statement-sections/english/notes.tex": "It is even.",
    "statement-sections/english/tutorial.tex": "Add it.",
}
INTERACTOR = '<interactor><source path="files/talk.py" type="python.3"/></interactor>'
GROUPS = """<test cmd="gen 9" group="2" points="50"/></tests><groups>
<group name="0" points="0" points-policy="complete-group"/>
<group name="1" points="30" points-policy="complete-group">
  <dependencies><dependency group="0"/></dependencies></group>
<group name="2" points-policy="each-test">
  <dependencies><dependency group="1"/></dependencies></group></groups>"""
# Replacements that give the package a feature.
POLYGON = {
    "interactor": [("<validators>", INTERACTOR + "<validators>")],
    "groups": [
        ('sample="true"', 'sample="true" group="0"'),
        ('"gen 7"', '"gen 7" group="1" points="0.0"'),
        ('"gen 8"', '"gen 8" group="2" points="20"'),
        ("</tests>", GROUPS),
    ],
}
# Accepts the right answer only if it is told the group that the input belongs to.
GROUP_CHECKER = """import sys
given, output, answer = (int(open(name).read()) for name in sys.argv[1:4])
group = "0" if given > 20 else "1" if given < 8 else "2"
assert sys.argv[4:] == ["--testset", "tests", "--group", group]
sys.exit(output != answer)
"""
DMOJ_FILES = {
    f"{name}.{suffix}": f"{number * factor}\n"
    for number, name in enumerate(("1", "2.1", "2.2", "3.1", "10"), start=1)
    for suffix, factor in (("in", 1), ("out", 2))
}


def polygon(*replacements):
    text = DESCRIPTOR
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return POLYGON_FILES | {"problem.xml": text}


def dmoj(settings, **files):
    named = {name.replace("_", "."): content for name, content in files.items()}
    return DMOJ_FILES | named | {"init.yml": settings}
