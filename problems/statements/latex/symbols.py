"""The characters that commands and ligatures stand for."""

from pylatexenc.latex2text import get_default_latex_context_db

NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
THIN_SPACE = "\N{NARROW NO-BREAK SPACE}"
LIGATURES = {
    "--": "–",
    "---": "—",
    "``": "“",
    "''": "”",
    "`": "\N{LEFT SINGLE QUOTATION MARK}",
    "'": "’",
    "<<": "«",
    ">>": "»",
    "~": NO_BREAK_SPACE,
}
ACCENTS = {
    "`": "\N{COMBINING GRAVE ACCENT}",
    "'": "\N{COMBINING ACUTE ACCENT}",
    "^": "\N{COMBINING CIRCUMFLEX ACCENT}",
    "~": "\N{COMBINING TILDE}",
    "=": "\N{COMBINING MACRON}",
    ".": "\N{COMBINING DOT ABOVE}",
    '"': "\N{COMBINING DIAERESIS}",
    "u": "\N{COMBINING BREVE}",
    "r": "\N{COMBINING RING ABOVE}",
    "H": "\N{COMBINING DOUBLE ACUTE ACCENT}",
    "v": "\N{COMBINING CARON}",
    "d": "\N{COMBINING DOT BELOW}",
    "c": "\N{COMBINING CEDILLA}",
    "k": "\N{COMBINING OGONEK}",
    "b": "\N{COMBINING MACRON BELOW}",
}
SYMBOLS: dict[str, str] = {
    spec.macroname: spec.simplify_repl
    for spec in get_default_latex_context_db().iter_macro_specs()
    if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1
} | {
    **{character: character for character in "#$%&_{} "},
    **dict.fromkeys([",", "thinspace"], THIN_SPACE),
    **dict.fromkeys([";", ":", "space", "enspace", "enskip"], " "),
    **dict.fromkeys(["ldots", "dots", "textellipsis"], "…"),
    "quad": "\N{EM SPACE}",
    "qquad": "\N{EM SPACE}" * 2,
    "nobreakspace": NO_BREAK_SPACE,
    "TeX": "TeX",
    "LaTeX": "LaTeX",
    "S": "§",
    "P": "¶",
    "pounds": "£",
    "euro": "€",
    "copyright": "©",
    "checkmark": "✓",
    "slash": "/",
    "lq": LIGATURES["`"],
    "rq": "’",
    "og": f"«{NO_BREAK_SPACE}",
    "fg": f"{NO_BREAK_SPACE}»",
    "glqq": "„",
    "grqq": "“",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textunderscore": "_",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textquotedbl": '"',
    "textquotesingle": "'",
    "textasciitilde": "~",
    "textasciicircum": "^",
}
