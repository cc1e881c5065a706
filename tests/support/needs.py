"""Programs that some tests need. Without one, the test is skipped and says which."""

import glob
import shutil

import pytest

from grader.languages.catalog import LANGUAGES
from judge.cli.test import find_python


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip(f"{names[0]} is not installed")
    return found


def python(version):
    return find_python(version) or pytest.skip(f"CPython {version} is not installed")


def redis():
    return program("redis-server", "valkey-server")


def postgres(name):
    return program(name, *sorted(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), reverse=True))


def chromium():
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def language(key):
    if LANGUAGES[key].commands:
        program(*LANGUAGES[key].commands)
    return key
