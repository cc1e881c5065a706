import asyncio
from contextlib import aclosing

import pytest

from judge.submissions.watcher import Feed, Pulse, Watcher

BROKEN = 0


def versions(ids):
    return {each: ((each, 1), False) for each in ids}


def fail(*anything):
    raise ValueError("cannot be shown")


def report(version):
    return fail() if version[0] == BROKEN else Pulse(version)


SOUND = Feed(versions, report)


@pytest.mark.parametrize(
    ("feed", "subject_id", "note_on"),
    [(SOUND, BROKEN, None), (SOUND, 99, fail), (Feed(fail, report), 99, None)],
    ids=["report", "note", "whole feed"],
)
def test_what_cannot_be_shown_ends_its_own_streams_and_no_other(caplog, feed, subject_id, note_on):
    watcher = Watcher()

    async def broken():
        async with asyncio.timeout(10):
            return [each async for each in watcher.follow(feed, subject_id, 60, note_on=note_on)]

    async def sound(subject_id):
        async with aclosing(watcher.follow(SOUND, subject_id, 10)) as states:
            return await anext(states, None)

    async def crowd():
        return await asyncio.gather(broken(), broken(), *map(sound, range(1, 51)))

    for _ in range(2):  # Browsers come back.
        assert asyncio.run(crowd())[2:] == [Pulse((each, 1)) for each in range(1, 51)]
    assert [str(each.exc_info[1]) for each in caplog.records] == ["cannot be shown"]
