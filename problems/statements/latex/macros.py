"""Expands what a statement defines or takes in. Every definition lasts to the end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from problems.definition import ProblemError
from problems.statements.latex.sources import Sources, brief
from problems.statements.latex.tokens import (
    CLOSE,
    OPEN,
    SPACE,
    Kind,
    Node,
    Nodes,
    command,
    name_in,
    text,
    tidy,
    tokens_of,
)

MAX_EXPANDED_CHARACTERS = 500_000
MAX_INPUTS = 100
# Definitions of these are ignored: a whole document gives them in terms that only TeX can follow.
BUILT_IN = """problemname illustration nextsample remainingsamples constant url href t epigraph
    section subsection begin end begin:Input begin:Output begin:Interaction"""
TEX_CONDITIONS = {"if", "ifx", "ifnum", "ifdim", "ifodd", "ifcase", "ifmmode", "ifdefined"}


@dataclass(frozen=True)
class Macro:
    body: Nodes
    # For each parameter, the token that ends it, if \def gave it one.
    endings: tuple[Node | None, ...] = ()
    # The default of the first parameter, if that is optional.
    default: Nodes | None = None
    # What \def demands before the first parameter.
    prefix: Nodes = ()


class Expander:
    def __init__(self, sources: Sources, constants: Mapping[str, str]) -> None:
        self.sources = sources
        self.constants = constants
        self.macros: dict[str, Macro] = {}
        self.conditions = {"iftrue": True, "iffalse": False}
        # The tokens still to read, in reverse order.
        self.waiting: list[Node] = []
        self.characters = 0
        self.inputs = 0

    def expand(self, source: str) -> Iterator[Node]:
        self.waiting = [*tokens_of(source)][::-1]
        while self.waiting:
            token = self.waiting.pop()
            if token.kind is Kind.FROZEN:
                yield command(token.text)
            elif token.kind is not Kind.COMMAND:
                yield token
            elif token.text in self.macros:
                self.call(token.text)
            elif token.text in ("begin", "end"):
                name = name_in(self.argument())
                if f"{token.text}:{name}" in self.macros:
                    self.call(f"{token.text}:{name}")
                else:
                    yield Node(Kind.COMMAND, token.text, (text(name),))
            elif not (self.define(token.text) or self.decide(token.text) or self.load(token.text)):
                yield token

    def push(self, tokens: Sequence[Node], cause: str) -> None:
        self.characters += sum(len(token.text) or 1 for token in tokens) or 1
        if self.characters > MAX_EXPANDED_CHARACTERS:
            raise ProblemError(
                f"the statement's macros expand too far or without end, at \\{brief(cause)}"
            )
        self.waiting.extend(reversed(tokens))

    def skip(self, token: Node) -> bool:
        position = -2 if self.waiting[-1:] == [SPACE] and token != SPACE else -1
        if self.waiting[position:][:1] != [token]:
            return False
        del self.waiting[position:]
        return True

    def until(self, ending: Node) -> Nodes:
        taken, depth = [], 0
        while self.waiting:
            token = self.waiting.pop()
            if token == ending and depth <= 0:
                break
            depth += (token == OPEN) - (token == CLOSE)
            taken.append(token)
        else:
            raise ProblemError(f"the statement has an argument that lacks its {ending.text}")
        return tuple(taken)

    def argument(self) -> Nodes:
        self.skip(SPACE)
        if self.skip(OPEN):
            return self.until(CLOSE)
        if not self.waiting or self.waiting[-1] == CLOSE:
            return ()
        token = self.waiting.pop()
        if token.kind is Kind.TEXT and len(token.text) > 1:
            self.push([text(token.text[1:])], token.text)
            return (text(token.text[0]),)
        return (token,)

    def option(self) -> Nodes | None:
        return self.until(text("]")) if self.skip(text("[")) else None

    def call(self, name: str) -> None:
        macro = self.macros[name]
        for token in macro.prefix:
            self.skip(token)
        arguments: dict[str, Nodes] = {}
        for number, ending in enumerate(macro.endings, 1):
            if number == 1 and macro.default is not None:
                given = self.option()
                arguments["#1"] = macro.default if given is None else given
            else:
                arguments[f"#{number}"] = self.until(ending) if ending else self.argument()
        for token in reversed(macro.body):
            if token.kind is not Kind.PARAMETER:
                self.push((token,), name)
            elif token.text.startswith("##"):
                self.push((Node(Kind.PARAMETER, token.text[1:]),), name)
            else:
                self.push(arguments.get(token.text, (token,)), name)

    def define(self, definer: str) -> bool:
        if definer in ("def", "gdef", "edef", "xdef"):
            name, macro = self.defined_name(), self.plain_definition()
        elif definer in ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"):
            name, macro = self.defined_name(), self.latex_definition()
        elif definer in ("newenvironment", "renewenvironment"):
            name, macro = f"begin:{self.defined_name()}", self.latex_definition()
            macro = Macro((OPEN, *macro.body), macro.endings, macro.default)
            ending = Macro((*self.argument(), CLOSE))
            if name not in BUILT_IN.split():
                self.macros[name.replace("begin", "end", 1)] = ending
        elif definer == "DeclareMathOperator":
            name = self.defined_name()
            macro = Macro((command("operatorname"), OPEN, *self.argument(), CLOSE))
        elif definer == "let":
            name = self.defined_name()
            self.skip(text("="))
            meaning = self.argument()
            kept = tuple(
                Node(Kind.FROZEN, each.text) if each.kind is Kind.COMMAND else each
                for each in meaning
            )
            macro = self.macros.get(name_in(meaning).removeprefix("\\")) or Macro(kept)
        else:
            return False
        is_provided = definer == "providecommand" and name in self.macros
        if name == "htmlPixelsInCm":
            # Polygon's scale for pictures is a setting, so it is passed on as a command.
            self.push((Node(Kind.FROZEN, name), OPEN, *macro.body, CLOSE), name)
        elif name not in BUILT_IN.split() and not is_provided:
            self.macros[name] = macro
        return True

    def defined_name(self) -> str:
        self.skip(text("*"))
        return "".join(token.text for token in self.argument()).strip()

    def latex_definition(self) -> Macro:
        count = name_in(self.option() or ())
        default = self.option()
        endings = (None,) * (int(count) if count in set("123456789") else 0)
        return Macro(self.argument(), endings, default)

    def plain_definition(self) -> Macro:
        self.skip(SPACE)
        prefix: list[Node] = []
        endings: list[Node | None] = []
        for token in self.until(OPEN):
            if token.kind is Kind.PARAMETER:
                endings.append(None)
            elif endings:
                endings[-1] = token
            else:
                prefix.append(token)
        return Macro(self.until(CLOSE), tuple(endings[:9]), prefix=tuple(prefix[:9]))

    def decide(self, name: str) -> bool:
        if name == "newif":
            self.conditions[self.defined_name()] = False
        elif name.endswith("true") and f"if{name[:-4]}" in self.conditions:
            self.conditions[f"if{name[:-4]}"] = True
        elif name.endswith("false") and f"if{name[:-5]}" in self.conditions:
            self.conditions[f"if{name[:-5]}"] = False
        elif name == "ifdefined":
            if self.defined_name() not in self.macros:
                self.skip_branch()
        elif name in TEX_CONDITIONS:
            self.sources.note(f"the condition \\{name} is taken to be true")
        elif name == "else" or self.conditions.get(name) is False:
            self.skip_branch()
        elif name != "fi" and name not in self.conditions:
            return False
        return True

    def skip_branch(self) -> None:
        depth = 0
        while self.waiting:
            token = self.waiting.pop()
            name = token.text if token.kind is Kind.COMMAND else ""
            if depth == 0 and name in ("else", "fi"):
                return
            depth += (name in self.conditions or name in TEX_CONDITIONS) - (name == "fi")
        self.sources.note("a condition lacks its \\fi, so what follows it is left out")

    def load(self, loader: str) -> bool:
        if loader in ("input", "include"):
            name = name_in(self.argument() if OPEN in self.waiting[-2:] else self.bare_name())
            self.inputs += 1
            if self.inputs > MAX_INPUTS:
                raise ProblemError(f"the statement takes in files without end, at {brief(name)}")
            content = self.sources.read(name, ("",) if name.endswith(".tex") else (".tex", ""))
            self.waiting.extend([*tokens_of(content)][::-1])
        elif loader == "constant":
            name = name_in(self.argument())
            value = self.constants.get(name, self.constants.get(name.removesuffix(".value")))
            if value is None:
                self.sources.note(f"the constant {brief(name)} is not defined")
            self.push([*tokens_of(tidy(name if value is None else value))], loader)
        else:
            return False
        return True

    def bare_name(self) -> Nodes:
        self.skip(SPACE)
        taken = []
        while self.waiting and self.waiting[-1].kind is Kind.TEXT:
            taken.append(self.waiting.pop())
        return tuple(taken)
