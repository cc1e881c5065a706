"""Reads an author's code, to propose starter code, an input spec and the module's name."""

import ast
import sys
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
# Any other decorator, such as a cache, is a part of the solution.
KEPT_DECORATORS = ("staticmethod", "classmethod", "property", "setter", "dataclass")
SEQUENCES = {"list": "{}", "sequence": "{}", "iterable": "{}", "set": "set({})"}
SCALARS = {
    "int": "test.line({name}=(-100, 100))",
    "float": "test.line({name}=(-400, 400)) / 4",
    "bool": "test.line({name}=(0, 1)) == 1",
    "str": 'test.string("{name}", 0, 10)',
}
UNKNOWN = "..."
MAX_DEPTH = 5
USUAL_IMPORTS = {"pytest", "numpy", "sortedcontainers", "pandas", "scipy"}


def statements_of(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


def starter_for(reference: str) -> str:
    """Its public functions and classes with their docstrings, and no bodies."""
    statements = statements_of(reference)
    try:
        parts = [ast.unparse(each) for each in emptied(statements)]
    except RecursionError:
        return ""
    used = {x.id for x in ast.walk(ast.parse("\n".join(parts))) if isinstance(x, ast.Name)}
    imports = []
    for each in statements:
        if isinstance(each, ast.Import | ast.ImportFrom):
            each.names = [x for x in each.names if (x.asname or x.name).partition(".")[0] in used]
            imports += [ast.unparse(each)] * bool(each.names)
    return "\n\n".join(f"{each}\n" for each in ("\n".join(imports), *parts) if each)


def emptied(statements: list[ast.stmt], is_in_class: bool = False) -> Iterator[ast.stmt]:
    for each in statements:
        if isinstance(each, Function | ast.ClassDef) and is_public(each.name):
            inner = emptied(each.body, True) if isinstance(each, ast.ClassDef) else ()
            docstring = each.body[:1] if ast.get_docstring(each) else []
            each.body = [*docstring, *([*inner] or [ast.Pass()])]
            each.decorator_list = [x for x in each.decorator_list if name_in(x) in KEPT_DECORATORS]
            yield each
        elif is_in_class and isinstance(each, ast.AnnAssign):
            yield each


def name_in(node: ast.AST | None) -> str:
    if isinstance(node, ast.Call | ast.Subscript):
        return name_in(node.func if isinstance(node, ast.Call) else node.value)
    return getattr(node, "id", None) or getattr(node, "attr", "")


def spec_for(reference: str) -> str:
    """A spec for its main function, with bounds that are guesses. "" if that has no type hints."""
    called, function = main_function(statements_of(reference))
    if function is None:
        return ""
    signature = function.args
    placed = [each for each in (*signature.posonlyargs, *signature.args) if each.arg != "self"]
    if not any(each.annotation for each in (*placed, *signature.kwonlyargs)):
        return ""
    names = {x: f"{x.arg}_" if x.arg in ("test", "where") else x.arg for x in placed}
    names |= {each: each.arg for each in signature.kwonlyargs}
    arguments = [name if each in placed else f"{name}={name}" for each, name in names.items()]
    lines = [f"{name} = {drawing(name, each.annotation)}" for each, name in names.items()]
    lines.append(f'test.call("{called}", {", ".join(arguments)})')
    return "def describe(test):\n" + "".join(f"    {line}\n" for line in lines)


def main_function(statements: list[ast.stmt]) -> tuple[str, Function | None]:
    """The first public function that no other calls, and how a test names it."""
    found = {each.name: each for each in statements if isinstance(each, Function)}
    for each in statements:
        if isinstance(each, ast.ClassDef) and each.name == "Solution":
            found = {f"Solution().{x.name}": x for x in each.body if isinstance(x, Function)}
    helpers = {
        name_in(node)
        for each in found.values()
        for node in ast.walk(each)
        if isinstance(node, ast.Call) and name_in(node) != each.name
    }
    public = ((key, x) for key, x in found.items() if x.name not in helpers and x.name[0] != "_")
    return next(public, ("", None))


def drawing(name: str, hint: ast.expr | None, depth: int = 0) -> str:
    """The expression that draws a value of this type."""
    kind = name_in(hint).lower()
    if kind in SCALARS:
        return SCALARS[kind].format(name=name)
    if not isinstance(hint, ast.Subscript) or depth > MAX_DEPTH:
        return UNKNOWN
    parts = hint.slice.elts if isinstance(hint.slice, ast.Tuple) else [hint.slice]
    drawn = [drawing(f"{name}_{at}", each, depth + 1) for at, each in enumerate(parts, 1)]
    size = f"test.line({name}_size=(0, {4 if depth else 10}))"
    if kind == "tuple" and parts and isinstance(parts[-1], ast.Constant):
        kind, drawn = "any tuple", drawn[:1]
    if UNKNOWN in drawn or not drawn:
        return UNKNOWN
    if kind == "tuple":
        return f"({', '.join(drawn)}{',' * (len(drawn) == 1)})"
    if kind == "dict" and len(drawn) == 2:
        return f"{{{drawn[0]}: {drawn[1]} for _ in range({size})}}"
    is_flat = name_in(parts[0]) == "int"
    items = f"[{drawn[0]} for _ in range({size})]"
    items = f'test.array("{name}", {size}, -100, 100)' if is_flat else items
    return (SEQUENCES | {"any tuple": "tuple({})"}).get(kind, UNKNOWN).format(items)


def lone_import(test_file: str) -> str:
    """The one module that a test file imports from outside Python and its test tools, or ""."""
    names: set[str] = set()
    for node in (node for each in statements_of(test_file) for node in ast.walk(each)):
        if isinstance(node, ast.Import):
            names.update(each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or "")
    own = {x.partition(".")[0] for x in names} - sys.stdlib_module_names - USUAL_IMPORTS
    return own.pop() if len(own) == 1 else ""


def names_defined_by(source: str) -> set[str]:
    """The public names that it defines or assigns at its top level."""
    statements = statements_of(source)
    assignments = (each for each in statements if isinstance(each, ast.Assign | ast.AnnAssign))
    names = {each.name for each in statements if isinstance(each, Function | ast.ClassDef)}
    return {name for name in names | stored_in(assignments) if not name.startswith("_")}


def stored_in(nodes: Iterable[ast.AST]) -> set[str]:
    inner = (each for node in nodes for each in ast.walk(node))
    return {x.id for x in inner if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
