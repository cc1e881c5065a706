"""Finds out what a Python installation consists of."""

import ast
import subprocess
from dataclasses import dataclass

from grader.sandbox.errors import CannotSandbox
from grader.sandbox.queries import reply_of

# Run by the interpreter in question, which is the administrator's choice and so is trusted.
DESCRIBE = """
import importlib.machinery, os, site, sys, sysconfig
base = dict(base=sys.base_prefix, platbase=sys.base_exec_prefix)
paths = sysconfig.get_paths(vars=base)
numpy = importlib.machinery.PathFinder.find_spec("numpy")
numpy_folder = os.path.realpath(os.path.dirname(numpy.origin)) if numpy and numpy.origin else ""
numpy_version = {}
if numpy_folder:
    with open(os.path.join(numpy_folder, "version.py")) as file:
        try:
            exec(file.read(), numpy_version)
        except ImportError:
            pass
print(ascii(dict(
    executable=os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
    implementation=sys.implementation.name,
    version=tuple(sys.version_info[:3]),
    standard_library=paths["stdlib"],
    trees=(
        paths["platstdlib"],
        os.path.join(sys.base_prefix, "lib"),
        *filter(None, (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)),
    ),
    site_folders=(
        *site.getsitepackages([sys.prefix, sys.base_prefix]), paths["purelib"], paths["platlib"]
    ),
    numpy_folder=numpy_folder,
    numpy_version=numpy_version.get("version", ""),
)))
"""


@dataclass(frozen=True)
class Interpreter:
    executable: str
    implementation: str
    version: tuple[int, int, int]
    standard_library: str
    trees: tuple[str, ...]
    # Where other packages are installed, perhaps Cairn with its problems. Solutions see none.
    site_folders: tuple[str, ...]
    numpy_folder: str
    numpy_version: str

    @property
    def files(self) -> tuple[str, ...]:
        return (self.executable, self.standard_library, *self.trees)

    @property
    def version_text(self) -> str:
        return ".".join(map(str, self.version))


def inspect(command: str) -> Interpreter:
    try:
        reply = reply_of([command, "-I", "-c", DESCRIBE])
        return Interpreter(**ast.literal_eval(reply.splitlines()[-1]))
    except OSError as error:
        raise CannotSandbox(f"cannot run the Python at {command}: {error.strerror}") from error
    except (subprocess.SubprocessError, ValueError, SyntaxError, TypeError, IndexError) as error:
        raise CannotSandbox(f"{command} is not a working Python 3") from error
