"""Only the standard library may be needed here: the launcher imports it before installing."""

import argparse
import glob
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

from judge.cli.failure import CommandFailed

CHECKOUT = Path(__file__).resolve().parents[2]
# For each Debian package, the commands or files any one of which shows that it is not needed.
NEEDS = {
    "redis-server": ("redis-server", "valkey-server"),
    # The same engine as "chromium", for a third less work.
    "chromium-headless-shell": (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    ),
    "fonts-dejavu-core": ("/usr/share/fonts",),
    "gcc": ("gcc",),
    "g++": ("g++",),
    "pypy3": ("pypy3",),
    "default-jdk-headless": ("javac",),
    # Not rustup's, which the tests' other users cannot reach.
    "rustc": ("/usr/bin/rustc",),
    "nodejs": ("/usr/bin/node",),
    "musl-tools": ("musl-gcc",),
    "postgresql": ("initdb", "/usr/lib/postgresql/*/bin/initdb"),
    # A Python that every user can read, for the tests of sandboxes without namespaces.
    "python3": ("/usr/bin/python3",),
    "nginx-light": ("nginx", "/usr/sbin/nginx"),
    "tzdata": ("/usr/share/zoneinfo",),
}
# Debian has no S3 server, and no Compose that is recent. Each package, with its command.
FROM_CONDA_FORGE = {"seaweedfs": "weed", "docker-compose": "docker-compose"}
TOOLS = CHECKOUT / ".venv" / "tools"
# Solutions are also tested on these CPythons. Each goes into a folder of its own.
PYTHON_VERSIONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PYTHONS = CHECKOUT / ".venv" / "pythons"
PYTEST = (sys.executable, "-m", "pytest")
IN_PARALLEL = ("--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder")
# The tests make their own data, and must never reach a real site's.
SITE_SETTINGS = ("CAIRN_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


def run(arguments: argparse.Namespace) -> NoReturn:
    if not (CHECKOUT / "tests" / "conftest.py").is_file():
        raise CommandFailed("the tests are not installed; run ./cairn test in a checkout")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(SITE_SETTINGS)}
    environment["PATH"] = f"{TOOLS / 'bin'}:{environment.get('PATH', os.defpath)}"
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Many processes import the same modules.
    for_pytest = [each for each in arguments.pytest_arguments if each != "--full"]
    is_quick = not arguments.pytest_arguments
    with ThreadPoolExecutor(1) as meanwhile:
        tools = meanwhile.submit(install_tools, environment["PATH"])
        if missing := install_packages():
            say(f"could not install {', '.join(missing)}; the tests that need them will be skipped")
        tools.result()
    # Paths on the command line are relative to where it was typed, if that is in the checkout.
    if not (Path.cwd().is_relative_to(CHECKOUT) and for_pytest):
        os.chdir(CHECKOUT)
    if is_quick:
        for_pytest = ["--quick", *IN_PARALLEL]
    elif not for_pytest and any(map(is_present, NEEDS["postgresql"])):
        sys.exit(run_on_both_databases(environment))
    os.execve(sys.executable, [*PYTEST, *(for_pytest or IN_PARALLEL)], environment)


def run_on_both_databases(environment: dict[str, str]) -> int:
    """Side by side, as the first tests on SQLite spend much of their time waiting."""
    with tempfile.TemporaryFile("w+") as report:
        with subprocess.Popen(
            [*PYTEST, "--only-database", "-p", "no:cacheprovider"],
            env=environment | {"TEST_DATABASE": "postgresql"},
            stdout=report,
            stderr=report,
        ) as on_postgresql:
            on_sqlite = subprocess.run([*PYTEST, *IN_PARALLEL], env=environment)
        say("and on PostgreSQL:")
        report.seek(0)
        print(report.read(), end="")
    return on_sqlite.returncode or on_postgresql.returncode


def install_packages() -> list[str]:
    """Returns those that are lacking, unless all could be installed."""
    missing = [package for package, signs in NEEDS.items() if not any(map(is_present, signs))]
    return [] if not missing or install(missing) else missing


def install_tools(path: str) -> None:
    if not shutil.which("micromamba"):
        return
    if not all(shutil.which(each, path=path) for each in FROM_CONDA_FORGE.values()):
        install_from_conda_forge(TOOLS, list(FROM_CONDA_FORGE))
    for version in PYTHON_VERSIONS:
        if find_python(version) is None:
            install_from_conda_forge(PYTHONS / version, [f"python={version}", "numpy"])


def find_python(version: str) -> str | None:
    """A CPython of this version that has numpy."""
    if version == f"{sys.version_info.major}.{sys.version_info.minor}":
        return sys.executable
    prefix = PYTHONS / version
    is_whole = any(prefix.glob("conda-meta/numpy-*.json"))
    return str(prefix / "bin" / "python") if is_whole else None


def install_from_conda_forge(prefix: Path, packages: list[str]) -> None:
    say(f"installing {', '.join(packages)} for the tests")
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(prefix)]
    succeeds([*create, "--override-channels", "--channel", "conda-forge", *packages])


def is_present(sign: str) -> bool:
    return bool(glob.glob(sign) if sign.startswith("/") else shutil.which(sign))


def say(message: str) -> None:
    print(f"cairn: {message}", file=sys.stderr, flush=True)


def install(packages: list[str]) -> bool:
    """Only as root, or where sudo asks for no password."""
    prefix = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not all(map(shutil.which, ["apt-get", *prefix[:1]])) or not succeeds([*prefix, "true"]):
        return False
    say(f"installing {', '.join(packages)} for the tests")
    apt = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds([*apt, "update"])
    install_command = [*apt, "install", "--yes", "--no-install-recommends"]
    # One at a time if need be, so that a package this system lacks does not stop the others.
    return succeeds([*install_command, *packages]) or all(
        [succeeds([*install_command, package]) for package in packages]  # noqa: C419
    )


def succeeds(command: list[str]) -> bool:
    quiet = subprocess.DEVNULL
    return subprocess.run(command, stdin=quiet, stdout=quiet).returncode == 0
