"""One end of the conversation between a test file and the solution.

Either side may ask the other to do something with an object that it was given, and serves such
requests itself while it waits for the reply.
"""

from __future__ import annotations

import _thread
import json
import os
import struct
import sys
from collections.abc import Iterator
from typing import Any

from . import handles
from .codec import Codec, shared_exception

HEADER = struct.Struct("<I")
MAX_MESSAGE_BYTES = 64 << 20
MAX_DOC_CHARACTERS = 10_000
REQUEST, VALUE, ERROR = range(3)
# On an exception that came from the other side: its text, and what that side said of its origin.
TEXT, ORIGIN = "__cairn_text__", "__cairn_origin__"


class Broken(BaseException):
    """The other side has ended, or has sent something that is no message."""


class Peer(Codec):
    # Whether the other side is the solution, and so is not trusted.
    is_guarded = False

    def __init__(self, own_modules: list[str]) -> None:
        super().__init__(first_key=int(self.is_guarded))
        self.own_modules = own_modules
        self.reader, self.writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        self.lock = _thread.RLock()
        self.depth = 0
        self.is_broken = False
        # By key: this side's objects that have crossed, and the stand-ins for the other's.
        self.own: dict[int, object] = {}
        self.stand_ins: dict[int, Any] = {}
        # The key of either, by its id.
        self.object_keys: dict[int, int] = {}

    def perform(self, operation: str, arguments: list[Any]) -> object:
        """Does what the other side asks."""
        raise NotImplementedError

    def asides(self) -> list[Any]:
        """What goes along with every message, such as printed text."""
        raise NotImplementedError

    def take_asides(self, asides: list[Any]) -> None:
        raise NotImplementedError

    def origin_of(self, error: BaseException) -> list[Any]:
        return []

    def request(self, operation: str, *arguments: object) -> Any:
        with self.lock:
            self.send(REQUEST, (operation, *arguments))
            self.depth += 1
            try:
                kind, value = self.serve()
            finally:
                self.depth -= 1
        if kind == ERROR:
            raise value
        return value

    def serve(self) -> tuple[int, Any]:
        """Answers requests until a reply comes, and returns that."""
        while True:
            kind, value = self.receive()
            if kind != REQUEST:
                return kind, value
            try:
                self.send(VALUE, self.perform(value[0], list(value[1:])))
            except Broken:
                raise
            except BaseException as error:
                self.send(ERROR, error)

    def send(self, kind: int, value: object) -> None:
        if self.is_broken:
            raise Broken
        changes = self.changes()
        dropped = self.unneeded() if self.is_guarded and not self.depth else []
        known = self.last_key
        try:
            body = json.dumps(self.encode(value))
        except Exception:
            # The other side will never hear of what was numbered for it, but needs the rest.
            self.take_back(known)
            self.write([None, changes, dropped, [], None], "null")
            raise
        self.write([kind, changes, dropped, self.encode_all(self.asides()), None], body)

    def take_back(self, last_known_key: int) -> None:
        for key in range(last_known_key + 2, self.last_key + 2, 2):
            if key in self.shared:
                self.forget(key)
            elif key in self.own:
                del self.object_keys[id(self.own.pop(key))]

    def write(self, head: list[Any], body: str) -> None:
        message = f"{json.dumps(head).removesuffix('null]')}{body}]".encode()
        try:
            self.writer.write(HEADER.pack(len(message)) + message)
            self.writer.flush()
        except OSError:
            self.is_broken = True
            raise Broken from None

    def receive(self) -> tuple[int, Any]:
        try:
            while True:
                kind, value, asides = self.read()
                if kind is not None:
                    break
            if kind not in (REQUEST, VALUE, ERROR):
                raise ValueError("there is no such kind of message")
            if kind == REQUEST and not (type(value) is tuple and type(value[0]) is str):
                raise ValueError("a request names its operation")
            if kind == ERROR and not issubclass(type(value), BaseException):
                raise ValueError("only an exception can be raised")
            self.take_asides(asides)
        except BaseException as error:
            self.is_broken = True
            raise Broken from error
        return kind, value

    def read(self) -> tuple[int | None, Any, list[Any]]:
        [size] = HEADER.unpack(self.reader.read(HEADER.size))
        if size > MAX_MESSAGE_BYTES and self.is_guarded:
            raise ValueError("the message is too large")
        kind, changes, dropped, asides, body = json.loads(self.reader.read(size))
        for key, contents in changes:
            self.update(key, contents)
        for key in dropped:
            self.forget(key)
        value = self.decode(body)
        return kind, value, self.decode_all(asides)

    def encode_object(self, value: Any) -> list[Any]:
        if id(value) in self.object_keys:
            return ["known", self.object_keys[id(value)]]
        kind = type(value)
        if issubclass(kind, BaseException):
            return self.encode_exception(value)
        if issubclass(kind, type):
            return self.encode_class(value)
        described = self.encode_class(kind)
        return ["object", described, self.number(value)]

    def number(self, value: object) -> int:
        key = self.object_keys[id(value)] = self.new_key()
        self.own[key] = value
        return key

    def encode_class(self, kind: Any) -> list[Any]:
        if id(kind) in self.object_keys:
            return ["known", self.object_keys[id(kind)]]
        name, module = kind.__name__, str(kind.__module__)
        is_exception = issubclass(kind, BaseException)
        if is_exception and shared_exception(module, name, self.own_modules) is kind:
            return ["shared exception", module, name]
        bases = [self.encode_class(each) for each in kind.__bases__ if each is not object]
        if is_exception:
            return ["exception class", bases, self.number(kind), name, module]
        members = {"__hash__": object.__hash__}
        for base in reversed(kind.__mro__[:-1]):
            members.update(vars(base))
        methods = [each for each in handles.SPECIAL_METHODS if members.get(each) is not None]
        guise = next((key for key, each in handles.GUISES.items() if issubclass(kind, each)), "")
        doc = kind.__doc__ if type(kind.__doc__) is str and not self.is_guarded else None
        return ["class", bases, self.number(kind), name, module, methods, guise, doc]

    def encode_exception(self, error: BaseException) -> list[Any]:
        try:
            text = str(error)
        except Exception:
            text = ""
        public = tuple(attributes_of(error))
        kind = self.encode_class(type(error))
        return ["exception", kind, self.encode((error.args, public, text)), self.origin_of(error)]

    def decode_object(self, tag: str, parts: list[Any]) -> Any:
        if tag == "known":
            return self.stand_ins[parts[0]] if parts[0] in self.stand_ins else self.own_at(parts[0])
        if tag == "object":
            return self.adopt(parts[1], handles.handle_of(self.decode(parts[0]), parts[1]))
        if tag == "class":
            bases, key, name, module, methods, guise, doc = parts
            link = self, key, handles.GUISES.get(guise)
            doc = doc and doc[:MAX_DOC_CHARACTERS] + ""
            made = handles.class_for(link, name, module + "", self.decode_all(bases), methods, doc)
            return self.adopt(key, made)
        if tag == "shared exception":
            return shared_exception(parts[0], parts[1], self.own_modules) or Exception
        if tag == "exception class":
            bases, key, name, module = parts
            return self.adopt(key, exception_class(name, module + "", self.decode_all(bases)))
        if tag == "exception":
            kind = self.decode(parts[0])
            arguments, attributes, text = self.decode(parts[1])
            return exception_of(kind, arguments, attributes, text, origin=parts[2])
        raise ValueError("there is no such kind of value")

    def own_at(self, key: int) -> object:
        return self.own[key]

    def adopt(self, key: int, stand_in: Any) -> Any:
        if type(key) is not int or key % 2 == self.last_key % 2 or key in self.stand_ins:
            raise ValueError("the key is not the other side's to give")
        self.stand_ins[key], self.object_keys[id(stand_in)] = stand_in, key
        return stand_in


def attributes_of(error: BaseException) -> Iterator[tuple[str, object]]:
    """Its public attributes, with those that its own classes give it, but for methods."""
    own = (each for each in type(error).__mro__ if each.__module__ != "builtins")
    for name in dict.fromkeys(name for each in (error, *own) for name in vars(each)):
        try:
            if not name.startswith("_") and not callable(value := getattr(error, name)):
                yield name, value
        except Exception:
            continue


def exception_class(name: str, module: str, bases: list[Any]) -> type:
    def text(self: BaseException) -> Any:
        return vars(self).get(TEXT, BaseException.__str__(self))

    own = tuple(each for each in bases if type(each) is type and issubclass(each, BaseException))
    return type(name, own or (Exception,), {"__module__": module, "__str__": text})


def exception_of(
    kind: Any, arguments: Any, attributes: Any, text: str, origin: list[Any]
) -> BaseException:
    if not (issubclass(type(kind), type) and issubclass(kind, BaseException)):
        raise ValueError("it is no exception")
    error: BaseException = kind.__new__(kind, *arguments)
    if kind.__module__ == "builtins" and kind is getattr(sys.modules["builtins"], kind.__name__):
        # Some keep their arguments in fields too, as StopIteration does its value.
        try:  # noqa: SIM105 (contextlib would make every fork dearer)
            error.__init__(*arguments)  # type: ignore[misc]
        except TypeError:
            pass
    error.args = arguments
    vars(error).update(each for each in attributes if not each[0].startswith("_"))
    vars(error).update({TEXT: text + "", ORIGIN: origin})
    return error
