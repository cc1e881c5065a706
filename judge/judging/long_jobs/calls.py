"""Tells one step from another by all that it is given, and turns its result into bytes and back."""

import dataclasses
import functools
import hashlib
import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, cast, get_type_hints

from pydantic import ConfigDict, TypeAdapter

from grader.slot import Slot
from grader.tasks import Suite
from grader.tools import ToolError
from problems.testfiles import digest_of

EXACTLY = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", ser_json_inf_nan="constants")


@dataclasses.dataclass(frozen=True)
class Return:
    value: Any = None
    # The message of the ToolError that it raised instead.
    error: str | None = None

    def unwrap(self) -> Any:
        if self.error is not None:
            raise ToolError(self.error)
        return self.value


class Call:
    def __init__(
        self, function: Callable[..., Any], given: tuple[Any, ...], named: dict[str, Any]
    ) -> None:
        self.function, self.given, self.named = function, given, named
        self.streams: list[BinaryIO] = []
        name = f"{function.__module__}.{function.__name__}"
        # Files count by their content, so this is equal on any worker, and in any workspace.
        text = json.dumps([name, given, named], default=self.plain)
        self.digest = hashlib.blake2s(text.encode(), digest_size=16).hexdigest()

    def plain(self, value: Any) -> object:
        match value:
            case bytes():
                return hashlib.sha256(value).hexdigest()
            case Path():
                return digest_of(value)
            case io.IOBase():
                self.streams.append(cast("BinaryIO", value))
                return None
            case Suite():
                return vars(value) | {"ids": list(value.ids.values())}
        return [type(value).__name__, *(getattr(value, x.name) for x in dataclasses.fields(value))]

    def make(self, slot: Slot) -> Return:
        try:
            return Return(self.function(slot, *self.given, **self.named))
        except ToolError as error:
            return Return(error=str(error))

    def dump(self, returned: Return) -> bytes:
        return adapter_for(self.function).dump_json((returned.value, returned.error))

    def load(self, dumped: bytes) -> Return:
        return Return(*adapter_for(self.function).validate_json(dumped))


@functools.cache
def adapter_for(function: Callable[..., Any]) -> TypeAdapter[tuple[Any, str | None]]:
    result = get_type_hints(function)["return"]
    return TypeAdapter(tuple[result | None, str | None], config=EXACTLY)  # type: ignore[valid-type]
