"""A file store in an S3 bucket."""

import errno
import posixpath
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import IO, Any

from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from problems.storage.store import StoreUnreachable

MAX_BYTES_IN_MEMORY = 1 << 20


def code_of(error: Exception) -> str:
    return str(
        error.response.get("Error", {}).get("Code") if isinstance(error, ClientError) else ""
    )


@contextmanager
def as_os_errors(name: str) -> Iterator[None]:
    """Turns the bucket's errors into OSErrors, so callers need not know the kind of store."""
    try:
        yield
    # The errors of boto3, botocore, s3transfer and urllib3 have no other base in common.
    except Exception as error:
        if code_of(error) in ("404", "NoSuchKey"):
            raise FileNotFoundError(f"the bucket has no file {name}") from None
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise StoreUnreachable(f"cannot use the bucket: {error}") from None


class BucketStorage(S3Storage):
    def get_default_settings(self) -> dict[str, Any]:
        return dict(super().get_default_settings()) | {
            "client_config": Config(
                connect_timeout=5,
                read_timeout=20,
                retries={"max_attempts": 2},
                # Some servers store a checksum's aws-chunked framing as content. A file's name is
                # its checksum in any case.
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            ),
            # A worker starts sandboxes, and is better off without a pool of threads.
            "transfer_config": TransferConfig(use_threads=False),
            "max_memory_size": MAX_BYTES_IN_MEMORY,
        }

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        with as_os_errors(name):
            try:
                # Download at once, so that reading cannot fail later.
                return File(super()._open(name, mode).file, name)
            except FileNotFoundError:
                # S3Storage asked with HEAD, whose reply cannot tell a missing file from a missing
                # bucket. A GET can.
                self.object_of(name).get()["Body"].close()
                raise

    def object_of(self, name: str) -> Any:
        return self.bucket.Object(posixpath.join(self.location, name))

    def read_start(self, name: str, size: int) -> bytes:
        """The first `size` bytes of a file, fetched without the rest."""
        with as_os_errors(name):
            try:
                reply = self.object_of(name).get(Range=f"bytes=0-{size - 1}")
            except ClientError as error:
                if code_of(error) == "InvalidRange":  # An empty file has no byte 0.
                    return b""
                raise
            with closing(reply["Body"]) as body:
                content = b""
                # Read to the end, which is where botocore notices a reply that broke off.
                while len(content) < size and (more := body.read(size - len(content))):
                    content += more
                return content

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
