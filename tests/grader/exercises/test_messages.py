"""Whatever a solution sends, the test's side gets plain values, handles or a broken link."""

import io
import json
from contextlib import suppress
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.exercises.inside import codec, handles, peer
from grader.exercises.inside.operations import OPERATIONS
from grader.exercises.inside.stand_in import Client
from tests.grader.exercises.test_values import VALUES

SECRET = "the hidden answer"
WORDS = """container shared integer bytes constant type view value known object class exception
    list dict defaultdict builtins.tuple builtins.eval os.system builtins os eval SystemExit
    __globals__ __class__ __closure__ __defaults__ __call__ __getattribute__ gi_frame format"""
WORD = st.sampled_from([*WORDS.split(), *OPERATIONS, "shared exception", "exception class"])
KNOWN = st.integers(0, 9).map(lambda key: ["known", key])
DATA = st.recursive(
    st.none() | st.integers(-1, 9) | WORD | KNOWN,
    lambda x: (
        st.lists(x, max_size=3)
        | st.tuples(WORD, st.lists(x, max_size=7)).map(lambda p: [p[0], *p[1]])
    ),
    max_leaves=12,
)


def as_tuple(items):
    return ["value", "builtins.tuple", items]


REQUESTS = st.tuples(
    st.sampled_from([*OPERATIONS]),
    KNOWN,
    st.lists(WORD | st.lists(DATA, max_size=1).map(as_tuple), max_size=2),
).map(lambda parts: as_tuple([parts[0], parts[1], *parts[2]]))


def client_hearing(*messages):
    """The test's side, with these messages waiting for it."""
    with mock.patch.object(peer, "os"), mock.patch("random.seed"):
        client = Client([], [])
    texts = (json.dumps([kind, [], [], ["", ""], body]).encode() for kind, body in messages)
    client.reader = io.BytesIO(b"".join(peer.HEADER.pack(len(each)) + each for each in texts))
    client.writer = io.BytesIO()
    return client


def is_harmless(value):
    if handles.is_handle(value) or isinstance(value, BaseException):
        return True
    if isinstance(value, type):
        return value in codec.TYPES.values() or issubclass(value, BaseException)
    if isinstance(value, tuple | list | dict):
        return all(map(is_harmless, codec.contents_of(value)))
    return value is None or type(value) in (int, str, bytes, type({}.keys()), type({}.items()))


@given(VALUES)
def test_plain_values_cross_unchanged(value):
    crossed = codec.Codec(1).decode(json.loads(json.dumps(codec.Codec(0).encode(value))))
    assert (crossed, type(crossed)) == (value, type(value))


@settings(max_examples=400)
@given(DATA)
def test_a_reply_is_harmless_or_breaks_the_link(body):
    client = client_hearing((peer.VALUE, body))
    try:
        assert is_harmless(client.request("import"))
    except peer.Broken:
        assert client.is_broken


@settings(max_examples=300)
@given(st.lists(REQUESTS, min_size=1, max_size=4))
def test_no_requests_reach_what_the_test_keeps(requests):
    kept = SECRET

    def callback(*arguments, default=SECRET):
        return len(kept)

    client = client_hearing(*((peer.REQUEST, each) for each in requests))
    with suppress(peer.Broken):
        client.request("call", callback, (each for each in [1] if kept))
    assert SECRET.encode() not in client.writer.getvalue()
    assert not any(each is globals() for each, _ in client.shared.values())
    assert callback.__kwdefaults__ == {"default": SECRET}
