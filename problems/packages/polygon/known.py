"""Every element and attribute of problem.xml, and every file that Polygon puts beside it."""

from problems.packages.keys import Keys

TEXT = Keys()


def list_of(tag: str, item: Keys) -> Keys:
    return Keys(nested={tag: item})


TEST = Keys(honoured="cmd from-file group points sample", harmless="description method")
GROUP = Keys(
    honoured="name points points-policy feedback-policy",
    nested={"dependencies": list_of("dependency", Keys("group"))},
)
SETTINGS = ("time-limit", "memory-limit", "test-count", "input-path-pattern", "answer-path-pattern")
TESTSET = Keys(
    honoured="name",
    harmless="output-path-pattern",
    nested=dict.fromkeys(SETTINGS, TEXT)
    | {"tests": list_of("test", TEST), "groups": list_of("group", GROUP)},
)
JUDGING = Keys(
    honoured="input-file output-file run-count treat-points-from-checker-as-percent",
    harmless="cpu-name cpu-speed",
    nested={"testset": TESTSET},
)

SOURCE = {"source": Keys("path type")}
RESOURCE = Keys(
    honoured="path type for-types",
    # A resource is there in both stages, compiling and running.
    harmless="main stages",
    nested={"assets": list_of("asset", Keys("name"))},
)
FILES = Keys(
    honoured="attachments",
    nested={
        "resources": list_of("file", RESOURCE),
        "executables": list_of("executable", Keys(harmless="binary", nested=SOURCE)),
    },
)
# A tool's testset tries the tool itself. Runs count only with a run-count, which is refused.
VALIDATOR = Keys(harmless="binary testset", nested=SOURCE)
ASSETS = Keys(
    unsupported={"scorer": "a program that totals the points"},
    nested={
        "checker": Keys("name type copy", "binary testset", nested=SOURCE),
        "interactor": Keys(harmless="binary runs", nested=SOURCE),
        "validator": VALIDATOR,
        "validators": list_of("validator", VALIDATOR),
        "solutions": list_of("solution", Keys("tag extra-tags", "binary note", nested=SOURCE)),
    },
)
PROBLEM = Keys(
    honoured="names statements tags",
    harmless="id revision short-name url version tutorials documents materials stresses",
    nested={
        "judging": JUDGING,
        "files": FILES,
        "assets": ASSETS,
        "properties": list_of("property", Keys(harmless="name value")),
    },
)

# The values that an attribute may have, keyed by its element's path and its name.
VALUES = {
    ("judging", "treat-points-from-checker-as-percent"): "true false",
    ("judging/testset/tests/test", "sample"): "true false",
    ("judging/testset/groups/group", "points-policy"): "complete-group each-test",
    ("judging/testset/groups/group", "feedback-policy"): "complete icpc points none",
    ("files/resources/file/assets/asset", "name"): "checker interactor solution validator",
    ("assets/checker", "type"): "testlib",
    ("properties/property", "name"): "tests-wellformed",
}
# By the path of an element, its children of which only the first is read.
SINGLES = {
    ".": ("judging", "assets/checker", "assets/interactor"),
    "judging/testset": SETTINGS,
    "assets/*": ("source",),
}

# Files and folders that affect grading only where problem.xml names them.
HARMLESS_FILES = """files solutions statements statement-sections documents materials stresses
    scripts tags doall.* wipe.* check.* Check.* problem.pdf"""
