"""The `wait` parameter, which holds a response until a submission or a run is done."""

from contextlib import aclosing
from typing import Annotated

from asgiref.sync import sync_to_async
from django.db import connections
from ninja import Query

from judge.submissions.watcher import Feed, Note, State, watcher

MAX_WAIT_S = 120

Wait = Annotated[
    float,
    Query(
        ge=0,
        allow_inf_nan=False,
        description="Hold the reply until it is done, for up to this many seconds (120 at most)",
    ),
]


async def once_done(feed: Feed[State], subject_id: int, wait_s: float) -> State | None:
    """Waits until the subject is done, and returns its state. None if the time runs out first."""
    # The request's own connection would otherwise stay open for as long as it waits.
    await sync_to_async(connections.close_all)()
    following = watcher.follow(feed, subject_id, min(wait_s, MAX_WAIT_S), only_when_done=True)
    async with aclosing(following) as states:
        state = await anext(states, None)
    assert not isinstance(state, Note)
    return state
