"""Fenced blocks: code, a conversation with an interactor, or a formula."""

import html
import itertools
import time
from collections.abc import Sequence

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from problems.bounded.child import within
from problems.statements.formulas import formula_html
from problems.statements.highlight import coloured

# Code that takes longer is left plain, and the text around it is still laid out.
MAX_BLOCK_CPU_S = 0.5
MAX_ALL_BLOCKS_CPU_S = 1


def dialogue(lines: list[str]) -> str:
    """A sample interaction as a table: the solution reads on the left, and writes on the right."""
    is_spaced = all(line[1:2] in ("", " ") for line in lines if line != "---")
    rows = []
    for side, turn in itertools.groupby(lines, lambda line: line[0]):
        said = html.escape("\n".join(line[2 if is_spaced else 1 :] for line in turn))
        cells = {
            "<": f"<td><pre>{said}</pre></td><td></td>",
            ">": f"<td></td><td><pre>{said}</pre></td>",
            "-": '<td colspan="2">The solution is run again</td>',
        }
        rows.append(f"<tr>{cells[side]}</tr>")
    head = "<thead><tr><th>Read</th><th>Write</th></tr></thead>"
    return f'<table class="interaction">{head}<tbody>{"".join(rows)}</tbody></table>\n'


def render_fence(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    content, syntax = tokens[index].content, "".join(tokens[index].info.split()[:1])
    if syntax == "math":
        return f"<div>{formula_html(content, is_display=True)}</div>\n"
    if syntax == "interaction":
        lines = [line for line in content.split("\n") if line.strip()]
        if lines and all(line[0] in "<>" or line == "---" for line in lines):
            return dialogue(lines)
    code, spent_s = None, env.get("colouring_s", 0)
    if syntax and env["has_colours"] and spent_s < MAX_ALL_BLOCKS_CPU_S:
        started = time.process_time()
        code = within(MAX_BLOCK_CPU_S, lambda: coloured(content, syntax))
        env["colouring_s"] = spent_s + time.process_time() - started
    return f"<pre><code>{code or html.escape(content)}</code></pre>\n"
