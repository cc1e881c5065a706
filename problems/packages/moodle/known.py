"""Every element that Moodle and CodeRunner write for a question."""

from problems.packages.keys import Keys

TEST = Keys(
    "testtype useasexample mark hidden testcode stdin expected output display",
    # Only a template reads the first. Cairn shows no failed test after the first anyway.
    "extra hiderestiffail",
)
# These belong to the quiz, and not to a verdict.
OF_THE_QUIZ = "defaultgrade penalty penaltyregime hidden idnumber hint giveupallowed"
OF_THE_PAGE = """hidecheck showsource answerboxlines answerboxcolumns useace acelang resultcolumns
    displayfeedback validateonsave uiparameters showtest showstdin showexpected showoutput showmark
    maxfilesize filenamesregex filenamesexplain attachments"""
# A stock template uses none of these.
OF_TEMPLATES = """templateparams templateparamslang templateparamsevalpertry templateparamsevald
    hoisttemplateparams globalextra prototypeextra extractcodefromjson iscombinatortemplate
    enablecombinator allowmultiplestdins testsplitterre customise sandbox"""
QUESTION = Keys(
    """type name questiontext generalfeedback tags coderunnertype prototypetype allornothing
    precheck answer answerpreload template pertesttemplate combinatortemplate language grader
    cputimelimitsecs memlimitmb twigall uiplugin""",
    f"{OF_THE_QUIZ} {OF_THE_PAGE} {OF_TEMPLATES}",
    {
        "attachmentsrequired": "an answer with attached files",
        "answerfiles": "an answer with attached files",
        "sandboxparams": "a sandbox with settings of its own",
    },
    {"testcases": Keys(nested={"testcase": TEST, "file": Keys("name encoding", "path")})},
)
SINGLES = "coderunnertype template grader allornothing cputimelimitsecs memlimitmb"
