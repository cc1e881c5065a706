"""Lays out a problem's solvers and tools, with a bridge to tools that use another protocol."""

import json
import shlex
from pathlib import Path
from typing import Any

from grader.checking import comparisons, protocols
from grader.checking.protocols import Protocol
from grader.kinds import FUNCTION, INTERACTIVE
from grader.languages.catalog import JAVA, LANGUAGES, PYTHON, language_of_file
from grader.tasks import Program, Rule
from problems.definition import CHECKTESTDATA, UNSURE, Definition, Role, Solver, Tool
from problems.inputspec.inside.protocol import READ
from problems.inputspec.runtime import program_files
from problems.packages import java_classes
from problems.packages.export.layout import Layout
from problems.packages.icpc.exercise import TESTS
from problems.packages.icpc.extras import BUILT_IN
from problems.packages.icpc.tools import SPEC_NAME

FOLDERS = {
    Role.CHECKER: "output_validator",
    Role.VALIDATOR: "input_validators",
    Role.GENERATOR: "generators",
    Role.GRADER: "graders",
}
ANY_VERDICT = ["AC", "WA", "TLE", "RTE"]
STANDARD_LABELS = """accepted wrong_answer time_limit_exceeded run_time_error rejected
    brute_force"""
BRIDGE = Path(__file__).with_name("bridge.py")
SHELL = "#!/bin/sh\nset -e\n"


class ProgramWriter:
    def __init__(self, layout: Layout, definition: Definition) -> None:
        self.layout = layout
        self.definition = definition
        # Both are keyed by the names that reading the package back will give.
        self.solvers: dict[str, Solver] = {}
        self.tools: dict[str, Tool] = {}

    def write(self) -> None:
        self.write_solvers()
        definition = self.definition
        checking = filter(None, map(definition.tool, (Role.CHECKER, Role.RESULT_CHECKER)))
        foreign = [tool for tool in checking if tool.protocol is not Protocol.ICPC]
        if definition.checker_kind in BUILT_IN or foreign:
            self.bridge_checker(foreign)
        for tool in definition.tools:
            if tool not in foreign:
                self.write_tool(tool)

    def write_solvers(self) -> None:
        listed: dict[str, dict[str, Any]] = {}
        for solver in self.definition.solvers:
            folder = solver.label if solver.label in STANDARD_LABELS.split() else UNSURE
            path, main = self.place(f"submissions/{folder}", solver.name, solver.program)
            self.solvers[name := path.removeprefix("submissions/")] = solver
            if folder == UNSURE:
                listed[UNSURE] = {"permitted": ANY_VERDICT}
            if solver.is_reference:
                listed.setdefault(name, {})["model_solution"] = True
            if main != path and main.endswith(".py"):
                listed.setdefault(name, {})["entrypoint"] = main.removeprefix(f"{path}/")
            elif main != path and solver.program.language == JAVA.key:
                listed.setdefault(name, {})["entrypoint"] = java_classes.started_class(
                    solver.program
                )
        if listed:
            self.layout.add_yaml("submissions/submissions.yaml", listed)

    def place(self, folder: str, name: str, program: Program) -> tuple[str, str]:
        """Adds a program under `folder`. Returns its path, and that of its main file."""
        language = LANGUAGES.get(program.language)
        language = PYTHON if language and language.is_python else language
        name = name.rpartition("/")[2]
        stem, suffix = name, language.extensions[0] if language else f".{CHECKTESTDATA}"
        if (language and language_of_file(name) is language) or name.endswith(suffix):
            stem, dot, own = name.rpartition(".")
            suffix = dot + own
        if not program.files:
            path = main = self.layout.free_path(folder, stem, suffix)
        else:
            path = self.layout.free_path(folder, stem)
            own = "__main__" if language is PYTHON else "main"
            if language is JAVA:
                own = java_classes.file_stem(program)
            while own + suffix in dict(program.files):
                own += "_"
            main = f"{path}/{own}{suffix}"
        self.layout.add(main, program.source)
        for companion, text in program.files:
            self.layout.add(f"{path}/{companion}", text)
        return path, main

    def remember(self, tool: Tool, path: str) -> None:
        self.tools[f"{tool.role}/{path.rpartition('/')[2]}"] = tool

    def write_tool(self, tool: Tool) -> None:
        if tool.role is Role.GRADER:
            self.layout.extras["has_grader"] = True
        if tool.role is Role.INCLUDED:
            folder = LANGUAGES[tool.program.language].icpc_code
            self.layout.add(f"include/{folder}/{tool.name}", tool.program.source)
        elif tool.role is Role.LINK:
            self.layout.extras.setdefault("links", {})[tool.name] = tool.program.source
            self.layout.note(f"with other tools, solutions will not be able to open {tool.name}")
        elif tool.role is Role.SPEC:
            self.layout.add(SPEC_NAME, tool.program.source)
            self.remember(tool, SPEC_NAME)
            if self.definition.kind is not FUNCTION:
                self.bridge_spec(tool)
        elif tool.role is Role.TEST_FILE:
            self.layout.add(f"{TESTS}/{tool.name}", tool.program.source)
        elif tool.role is Role.VALIDATOR and tool.protocol is not Protocol.ICPC:
            folder = self.layout.free_path(FOLDERS[tool.role], tool.name.rpartition(".")[0])
            self.bridge(folder, folder, "validator", [tool])
        elif tool.role is Role.GENERATOR or tool.protocol is Protocol.ICPC:
            self.remember(tool, self.place(FOLDERS[tool.role], tool.name, tool.program)[0])

    def bridge_spec(self, spec: Tool) -> None:
        folder = self.layout.free_path(FOLDERS[Role.VALIDATOR], "input_spec")
        for name, content in program_files(spec.program.source, READ):
            self.layout.files[f"{folder}/spec/{name}"] = content
        self.bridge(folder, folder, "spec", [], {"command": ["python3", "spec/solution.py"]})

    def bridge_checker(self, tools: list[Tool]) -> None:
        """Adds an output validator that bridges to the problem's checker or comparison.

        The format starts the folder itself but problemtools looks for a program inside, so both are
        made to work.
        """
        outer, kind = FOLDERS[Role.CHECKER], self.definition.checker_kind
        self.layout.add(f"{outer}/build", f'{SHELL}cd "$(dirname "$0")/bridge"\n./build\n')
        self.layout.add(f"{outer}/run", f'{SHELL}exec "$(dirname "$0")/bridge/run" "$@"\n')
        is_interactive = self.definition.kind is INTERACTIVE
        self.bridge(outer, f"{outer}/bridge", INTERACTIVE.key if is_interactive else kind, tools)
        if kind in BUILT_IN:
            self.layout.extras["comparison"] = kind
            self.layout.add(f"{outer}/bridge/checkers.py", Path(comparisons.__file__))
        else:
            self.layout.add(f"{outer}/bridge/protocols.py", Path(protocols.__file__))

    def bridge(
        self, known_as: str, folder: str, kind: str, tools: list[Tool], *others: dict[str, Any]
    ) -> None:
        build, programs, listed = SHELL, list(others), []
        for tool in tools:
            path, main = self.place(f"{folder}/{tool.role}", tool.name, tool.program)
            self.remember(tool, path)
            listed.append({"role": tool.role, "path": path, "protocol": tool.protocol})
            main = main.removeprefix(f"{folder}/")
            language = LANGUAGES[tool.program.language]
            command = ["python3", main] if language.is_python else [*language.commands[:1], main]
            if compiler := language.export_compiler:
                own = main.rpartition("/")[0]
                names = (name for name, _ in tool.program.files)
                further = [f"{own}/{name}" for name in names if language_of_file(name) is language]
                command = [f"{own}/program.bin"]
                # A compiler that is not given a program's further sources finds them itself.
                is_linked = "$FURTHER_SOURCES" in language.compile_arguments
                sources = [f"-I{own}", main, *further, "-lm"] if is_linked else [main]
                arguments = shlex.join([*sources, "-o", command[0]])
                build += f"{compiler} {arguments}\n"
            programs.append({"command": command, "protocol": tool.protocol})
        may_award = any(group.rule is not Rule.ALL for group in self.definition.groups)
        settings = {"kind": kind, "may_award": may_award, "programs": programs}
        self.layout.add(f"{folder}/bridge.json", json.dumps(settings, indent=2) + "\n")
        self.layout.add(f"{folder}/bridge.py", BRIDGE)
        self.layout.add(f"{folder}/build", build)
        self.layout.add(f"{folder}/run", f'{SHELL}exec python3 "$(dirname "$0")/bridge.py" "$@"\n')
        self.layout.extras.setdefault("bridges", {})[known_as] = listed
