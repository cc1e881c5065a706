"""Small question banks, in the shapes that Moodle and HUSTOJ export."""

import base64
from xml.sax.saxutils import escape

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
TWICE = "def twice(n):\n    return 2 * n\n"
DOCTYPE = '<!DOCTYPE fps PUBLIC "-//freeproblemset//EN" "fps.current.dtd">'


def encoded(content):
    return base64.b64encode(content if isinstance(content, bytes) else content.encode()).decode()


def elements(values):
    return "".join(f"<{tag}>{escape(str(text))}</{tag}>" for tag, text in values.items())


def check(code="", expected="", stdin="", display="SHOW", **attributes):
    parts = {"testcode": code, "stdin": stdin, "expected": expected, "display": display}
    inner = "".join(f"<{tag}><text>{escape(text)}</text></{tag}>" for tag, text in parts.items())
    stated = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<testcase{stated}>{inner}</testcase>"


def attached(name, content):
    return f'<file name="{name}" path="/" encoding="base64">{encoded(content)}</file>'


def question(name="Twice", tests=None, text="Double it.", shown="", kind="coderunner", **fields):
    tests = tests or [check("print(twice(2))", "4", useasexample=1), check("print(twice(5))", "10")]
    fields = {"coderunnertype": "python3", "prototypetype": 0, "answer": TWICE} | fields
    return (
        f'<question type="{kind}"><name><text>{name}</text></name>'
        f'<questiontext format="html"><text>{escape(text)}</text>{shown}</questiontext>'
        f"{elements(fields)}<testcases>{''.join(tests)}</testcases></question>"
    )


def quiz(*questions):
    category = '<question type="category"><category><text>top</text></category></question>'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>{category}{"".join(questions)}</quiz>'


def code(tag, language, source):
    return f'<{tag} language="{language}">{escape(source)}</{tag}>'


def item(title="Double", more="", **fields):
    usual = {"title": title, "time_limit": 1, "memory_limit": 128, "description": "Double it."}
    usual |= {"sample_input": 1, "sample_output": 2, "test_input": 21, "test_output": 42}
    stated = {tag: text for tag, text in (usual | fields).items() if text is not None}
    return f"<item>{elements(stated)}{more}</item>"


def fps(*items, encoding="UTF-8"):
    start = f'<?xml version="1.0" encoding="{encoding}"?>\n{DOCTYPE}\n'
    return f'{start}<fps version="1.5"><generator name="HUSTOJ"/>{"".join(items)}</fps>'
