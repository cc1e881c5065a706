"""A file store in an S3 bucket."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from problems.store import StoreUnreachable


@contextmanager
def as_os_errors(name: str) -> Iterator[None]:
    """So that callers need not know which kind of store it is."""
    try:
        yield
    except (BotoCoreError, Boto3Error, ClientError) as error:
        code = error.response["Error"].get("Code") if isinstance(error, ClientError) else ""
        if code in ("404", "NoSuchKey"):
            raise FileNotFoundError(f"the bucket has no file {name}") from None
        raise StoreUnreachable(f"cannot use the bucket: {error}") from None


class BucketStorage(S3Storage):
    def get_default_settings(self) -> dict[str, Any]:
        return dict(super().get_default_settings()) | {
            "client_config": Config(
                connect_timeout=5, read_timeout=20, retries={"max_attempts": 2}
            ),
            # A worker starts sandboxes, and is better off without a pool of threads.
            "transfer_config": TransferConfig(use_threads=False),
        }

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        with as_os_errors(name):
            # Now, so that reading cannot fail later.
            return File(super()._open(name, mode).file, name)

    def _save(self, name: str, content: IO[bytes]) -> str:
        with as_os_errors(name):
            return str(super()._save(name, content))

    def get_modified_time(self, name: str) -> datetime:
        with as_os_errors(name):
            moment: datetime = super().get_modified_time(name)
        return moment

    def listdir(self, name: str) -> tuple[list[str], list[str]]:
        with as_os_errors(name):
            folders, files = super().listdir(name)
        return folders, files

    def delete(self, name: str) -> None:
        with as_os_errors(name):
            super().delete(name)
