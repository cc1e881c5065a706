"""The files of a package that is being written, and names that the format allows for them."""

import os
import re
import shutil
import stat
import zipfile
from pathlib import Path
from typing import Any, BinaryIO

import yaml

ALLOWED_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,199}")
SCRIPTS = ("build", "run")


class Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


Dumper.add_multi_representer(str, lambda dumper, value: dumper.represent_str(str(value)))
Dumper.add_representer(
    float,
    lambda dumper, value: (
        dumper.represent_int(int(value)) if value.is_integer() else dumper.represent_float(value)
    ),
)


class Layout:
    def __init__(self) -> None:
        self.files: dict[str, bytes | Path] = {}
        self.taken: set[str] = set()
        # For cairn.yaml.
        self.extras: dict[str, Any] = {}
        # What other tools will not get right, in sentences.
        self.notes: list[str] = []

    def add(self, path: str, content: str | Path) -> None:
        self.files[path] = content.encode() if isinstance(content, str) else content

    def add_yaml(self, path: str, values: dict[str, Any]) -> None:
        self.add(path, yaml.dump(values, None, Dumper, allow_unicode=True, sort_keys=False))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def free_path(self, folder: str, stem: str, suffix: str = "") -> str:
        stem = allowed_name(stem)
        while f"{folder}/{stem}{suffix}".lower() in self.taken:
            stem += "_"
        self.taken.add(f"{folder}/{stem}{suffix}".lower())
        return f"{folder}/{stem}{suffix}"

    def write_folder(self, root: Path) -> None:
        """Writes the package as a folder, linking to the files that are on disk already."""
        for path, content in self.files.items():
            (target := root / path).parent.mkdir(parents=True, exist_ok=True)
            target.unlink(missing_ok=True)
            if isinstance(content, Path):
                target.symlink_to(os.path.abspath(content))
            else:
                target.write_bytes(content)

    def write_zip(self, target: BinaryIO, folder: str) -> None:
        with zipfile.ZipFile(target, "w") as archive:
            for path, content in sorted(self.files.items()):
                member = zipfile.ZipInfo(f"{folder}/{path}")
                member.compress_type = zipfile.ZIP_DEFLATED
                is_script = path.rpartition("/")[2] in SCRIPTS
                member.external_attr = (stat.S_IFREG | (0o755 if is_script else 0o644)) << 16
                if isinstance(content, bytes):
                    archive.writestr(member, content)
                    continue
                member.file_size = content.stat().st_size
                with content.open("rb") as source, archive.open(member, "w") as packed:
                    shutil.copyfileobj(source, packed)


def allowed_name(text: str) -> str:
    return re.sub(r"[^a-zA-Z0-9_.-]+", "-", text).strip(".-")[:100] or "unnamed"
