"""Checks a problem's rules on the solution's syntax tree. Prints the line and the first breach."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator

from . import protocol

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# Each construct, with what it is called in a message and its kinds of node.
CONSTRUCTS: dict[str, tuple[str, tuple[type, ...]]] = {
    "loop": ("a loop", (ast.For, ast.AsyncFor, ast.While, *COMPREHENSIONS)),
    "for": ("a for loop", (ast.For, ast.AsyncFor)),
    "while": ("a while loop", (ast.While,)),
    "comprehension": ("a comprehension", COMPREHENSIONS),
    "if": ("an if", (ast.If, ast.IfExp)),
    "lambda": ("a lambda", (ast.Lambda,)),
    "class": ("a class", (ast.ClassDef,)),
    "try": ("a try statement", (ast.Try,)),
    "yield": ("yield", (ast.Yield, ast.YieldFrom)),
    "global": ("a global statement", (ast.Global,)),
    "slice": ("a slice", (ast.Slice,)),
    "import": ("an import", (ast.Import, ast.ImportFrom)),
    "recursion": ("recursion", ()),
}


def is_rule(rule: str) -> bool:
    names = rule.removeprefix("import ").removeprefix(".").split(".")
    if not all(map(str.isidentifier, names)):
        return False
    is_method = rule.startswith(".") and len(names) == 1
    return is_method or rule.startswith("import ") or rule in CONSTRUCTS or hasattr(builtins, rule)


def words_for(rule: str) -> str:
    if rule in CONSTRUCTS:
        return CONSTRUCTS[rule][0]
    if rule.startswith("import "):
        return f"the module {rule.removeprefix('import ')}"
    return f"the method {rule}()" if rule.startswith(".") else f"the built-in {rule}"


def uses_of(rule: str, tree: ast.Module, counts_doubtful: bool) -> Iterator[ast.AST]:
    nodes = list(ast.walk(tree))
    if rule == "recursion":
        yield from recursive_functions(nodes, counts_doubtful)
    elif rule in CONSTRUCTS:
        yield from (node for node in nodes if isinstance(node, CONSTRUCTS[rule][1]))
    elif rule.startswith("import "):
        wanted = f"{rule.removeprefix('import ')}."
        yield from (x for x in nodes if any(f"{name}.".startswith(wanted) for name in imported(x)))
    elif rule.startswith("."):
        yield from (x for x in nodes if isinstance(x, ast.Attribute) and x.attr == rule[1:])
    else:
        yield from uses_of_builtin(rule, tree)
        yield from (x for x in nodes if f"builtins.{rule}" in (*imported(x), dotted(x)))


def imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [each.name for each in node.names]
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{each.name}" for each in node.names]
    if isinstance(node, ast.Call) and name_in(node.func) in ("__import__", "import_module"):
        return [str(each.value) for each in node.args[:1] if isinstance(each, ast.Constant)]
    return []


def name_in(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def dotted(node: ast.AST) -> str:
    return (
        f"{name_in(node.value).strip('_')}.{node.attr}" if isinstance(node, ast.Attribute) else ""
    )


def uses_of_builtin(name: str, scope: ast.AST) -> Iterator[ast.AST]:
    """A variable that is merely called `sum` or `max` is no use of the built-in."""
    own, inner, pending = [], [], list(ast.iter_child_nodes(scope))
    for node in pending:
        own.append(node)
        if isinstance(node, (*FUNCTIONS, ast.Lambda, ast.ClassDef)):
            inner.append(node)
        else:
            pending += ast.iter_child_nodes(node)
    # A class's own names are not seen from its methods.
    if isinstance(scope, ast.ClassDef) or not any(binds(node, name) for node in own):
        yield from (
            x for x in own if isinstance(x, ast.Name) and x.id == name and not binds(x, name)
        )
        for node in inner:
            yield from uses_of_builtin(name, node)


def binds(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Name):
        return node.id == name and isinstance(node.ctx, ast.Store)
    if isinstance(node, ast.arg):
        return node.arg == name
    return isinstance(node, (*FUNCTIONS, ast.ClassDef)) and node.name == name


def recursive_functions(nodes: list[ast.AST], counts_doubtful: bool) -> Iterator[ast.AST]:
    """The functions that can reach themselves, directly or through others."""
    methods = {x for node in nodes if isinstance(node, ast.ClassDef) for x in node.body}
    # A method is known by ".name", so that `items.pop()` in a function called pop is no recursion.
    defined: list[tuple[str, ast.AST]] = [
        (f"{'.' * (x in methods)}{x.name}", x) for x in nodes if isinstance(x, FUNCTIONS)
    ]
    defined += [
        (name_in(x.targets[0]), x.value)
        for x in nodes
        if isinstance(x, ast.Assign) and isinstance(x.value, ast.Lambda)
    ]
    mentions: dict[str, set[str]] = {name: set() for name, _ in defined}
    for name, function in defined:
        mentions[name].update(mentioned_in(function, counts_doubtful))
    for name, function in defined:
        reached = list(mentions[name])
        for each in reached:
            reached += mentions.get(each, set()).difference(reached)
        if name in reached:
            yield function


def mentioned_in(function: ast.AST, counts_doubtful: bool) -> Iterator[str]:
    nodes = list(ast.walk(function))
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            if not any(binds(x, node.id) for x in nodes if isinstance(x, (ast.Name, ast.arg))):
                yield from (node.id, *[f".__{node.id}__"] * counts_doubtful)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            # On another object it may be a method of the same name, such as a list's.
            owner = node.func.value
            is_inherited = isinstance(owner, ast.Call) and name_in(owner.func) == "super"
            if name_in(owner) in ("self", "cls") or (counts_doubtful and not is_inherited):
                yield f".{node.func.attr}"


def breach_in(tree: ast.Module, must_use: list[str], must_not_use: list[str]) -> tuple[int, str]:
    """A doubt is settled in the solution's favour."""
    for rule in must_not_use:
        if lines := [getattr(node, "lineno", 0) for node in uses_of(rule, tree, False)]:
            return min(lines), f"This problem's rules do not allow {words_for(rule)}."
    for rule in must_use:
        if next(uses_of(rule, tree, True), None) is None:
            return 0, f"This problem's rules ask for {words_for(rule)}, and your code has none."
    return 0, ""


def as_imported(tree: ast.Module) -> ast.Module:
    """Without its `__main__` block, which never runs."""
    guard = ast.dump(ast.parse("__name__ == '__main__'", mode="eval").body)
    tree.body = [
        each
        for node in tree.body
        for each in (
            node.orelse if isinstance(node, ast.If) and ast.dump(node.test) == guard else [node]
        )
    ]
    return tree


def main(must_use: list[str], must_not_use: list[str], is_imported: bool) -> None:
    try:
        with open(protocol.SOURCE_PATH, "rb") as file:
            tree = ast.parse(file.read())
        line, message = breach_in(
            as_imported(tree) if is_imported else tree, must_use, must_not_use
        )
    except (SyntaxError, RecursionError, MemoryError):
        line, message = 0, "The code nests too deeply for this problem's rules to be checked."
    if message:
        print(line, message, sep="\n")
