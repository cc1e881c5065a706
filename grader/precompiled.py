"""Precompiles <bits/stdc++.h>, which takes most of the time of compiling a usual C++ solution."""

import hashlib
import io
import re
from pathlib import Path

from grader.languages.cache import ProgramCache
from grader.languages.catalog import CPP
from grader.languages.toolchains import Toolchain
from grader.sandbox.folder import write
from grader.sandbox.inside import protocol
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command, RunLimits
from grader.tasks import Program

HEADER = "bits/stdc++.h"
# Only comments may come before it: a macro or a pragma there could change what it means.
COMES_FIRST = re.compile(
    r"(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*(?!/))*+\*/)*+#[ \t]*include[ \t]*<bits/stdc\+\+\.h>"
)
# GCC reads this if it cannot use the precompiled file beside it, as for a second #include.
PASS_ON = f"#include_next <{HEADER}>\n".encode()
LIMITS = RunLimits(cpu_ms=60_000, wall_ms=120_000, memory_kib=2 << 20, output_bytes=1 << 20)
# What the cache holds in its place. Making it costs three compilations, so one use is not enough.
SEEN_ONCE, HOPELESS = b"once", b"never"


def header_arguments(
    sandbox: Sandbox, cache: ProgramCache, toolchain: Toolchain, program: Program
) -> list[str]:
    """The compiler's further arguments for using it, if it is of use and can be had."""
    has_own = any(name.startswith("bits/") for name, _ in program.files)
    if program.language != CPP.key or has_own or not COMES_FIRST.match(program.source):
        return []
    folder = sandbox.folder.environment / "headers"
    if not (folder / HEADER).exists():
        if (content := cached(sandbox, cache, toolchain)) in (SEEN_ONCE, HOPELESS):
            return []
        for each in (folder, (folder / HEADER).parent):
            each.mkdir(exist_ok=True)
            each.chmod(0o755)
        write(folder / f"{HEADER}.gch", content)
        write(folder / HEADER, PASS_ON)
    return [f"-I{folder}"]


def cached(sandbox: Sandbox, cache: ProgramCache, toolchain: Toolchain) -> bytes:
    arguments = toolchain.language.compile_arguments
    # Not -I., as the folder holds a submission's files, which must have no say in this.
    flags = [each for each in arguments if each.startswith("-") and each not in ("-o", "-I.")]
    key = hashlib.sha256(repr((HEADER, toolchain.description, flags)).encode()).hexdigest()
    content = cache.get(key)
    if content is None or content == SEEN_ONCE:
        content = built(sandbox, toolchain, flags) if content else SEEN_ONCE
        cache.put(key, content)
    return content


def built(sandbox: Sandbox, toolchain: Toolchain, flags: list[str]) -> bytes:
    scratch = sandbox.folder.scratch
    source, target = Path(scratch, "all.h"), Path(scratch, "all.h.gch")
    write(source, f"#include <{HEADER}>\n".encode())
    arguments = (toolchain.executable, *flags, "-x", "c++-header", str(source), "-o", str(target))
    command = Command(protocol.EXEC, arguments, (("TMPDIR", str(scratch)),))
    outcome = sandbox.run(command, LIMITS, b"", io.BytesIO())
    content = HOPELESS if outcome.exit_code or outcome.killed_for else target.read_bytes()
    target.unlink(missing_ok=True)
    return content
