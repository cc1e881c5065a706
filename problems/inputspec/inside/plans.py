"""Decides which inputs to draw: a set of tests, or many inputs to search through."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from .api import Describe
from .batch import Batch, Bound, reached_by
from .leanings import (
    ANY_MIX,
    BOUNDARY_MIX,
    SMALL_MIX,
    any_magnitude,
    few_values,
    highest,
    lowest,
    small,
    uniform,
)
from .main import send_input
from .picker import Pin, Plan
from .protocol import LOW, MAX_INPUT_BYTES
from .stops import Unmet

SMALLEST, LARGEST = Plan((lowest,)), Plan((highest,))
BOUNDARY, SMALL, RANDOM = Plan(BOUNDARY_MIX), Plan(SMALL_MIX), Plan((uniform,))
MIXED, GRADED = Plan(ANY_MIX), Plan((small, any_magnitude, any_magnitude, uniform))
KINDS = {"boundary": BOUNDARY, "small": SMALL, "random": RANDOM}
# What the other variables do while one is at a bound, in the order of trying.
BACKGROUNDS = (RANDOM, SMALL, SMALLEST, LARGEST, *[MIXED] * 6)
PROBES = 30
ATTEMPTS_PER_INPUT = 12

# Budgets are in Drawer.work, not in seconds, so that a seed gives the same inputs on any machine.
FULL_SIZE_WORK = 160 << 20
MODEST_BYTES = 64 << 10
SEARCHED_INPUT_BYTES = 16 << 20
# The extra bytes for each stage of `search`. Any later stage is of full size.
STAGE_BYTES = (30, 300, 3000, 50_000)
STAGE_WORK = 2 << 20


def generate_tests(
    describe: Describe, source: BinaryIO, out: BinaryIO, seed: str, count: str
) -> None:
    batch = Batch(describe, seed, int(count), partial(send_input, out))
    least = keep_smallest(batch)
    if batch.missing:
        with suppress(Unmet):
            batch.keep("largest", batch.draw(LARGEST, MAX_INPUT_BYTES))
    modest = min(2 * least + MODEST_BYTES, MAX_INPUT_BYTES)
    # Some variables appear only in a branch that neither extreme takes.
    for _ in range(PROBES):
        if batch.missing and batch.work < FULL_SIZE_WORK:
            batch.try_draw(MIXED, modest)
    tried: set[Bound] = set()
    while batch.missing and (waiting := [bound for bound in batch.bounds if bound not in tried]):
        # Bounds not reached yet go first, in case the count runs out.
        bound = min(waiting, key=batch.bounds.__getitem__)
        tried.add(bound)
        is_optional = batch.bounds[bound] and batch.work > FULL_SIZE_WORK
        keep_at_bound(batch, bound, modest if is_optional else MAX_INPUT_BYTES)
    numbers: Counter[str] = Counter()
    last_work = max(batch.work, FULL_SIZE_WORK) + FULL_SIZE_WORK
    for kind in list(KINDS) * batch.missing * (ATTEMPTS_PER_INPUT // len(KINDS)):
        if not batch.missing or batch.work > last_work:
            break
        room = MAX_INPUT_BYTES if batch.work < FULL_SIZE_WORK else modest
        numbers[kind] += batch.keep(
            f"{kind}-{numbers[kind] + 1}", batch.try_draw(KINDS[kind], room)
        )


def search(describe: Describe, source: BinaryIO, out: BinaryIO, seed: str, count: str) -> None:
    """Draws one stage of a search for a failing input.

    `seed` is the stage; later ones are larger.
    """
    batch = Batch(describe, f"search {seed}", int(count), partial(send_input, out))
    stage, least = int(seed), keep_smallest(batch)
    if stage >= len(STAGE_BYTES):
        batch.keep("largest", batch.try_draw(LARGEST, SEARCHED_INPUT_BYTES))
        return fill(batch, (RANDOM, BOUNDARY, MIXED), SEARCHED_INPUT_BYTES, 2 * STAGE_WORK)
    room = min(2 * least + STAGE_BYTES[stage], SEARCHED_INPUT_BYTES)
    for variable, side in list(batch.bounds):
        pin = Pin(variable, lowest if side == LOW else highest, everywhere=False)
        batch.keep("bound", batch.try_draw(Plan(SMALL_MIX, pin), room))
    plans = (SMALL, SMALL, MIXED, BOUNDARY) if stage == 0 else (MIXED, SMALL, MIXED, GRADED)
    repeating = (Plan((small, few_values(batch.random))) for _ in range(batch.count))
    fill(batch, tuple(plan for each in repeating for plan in (*plans, each)), room, STAGE_WORK)


def keep_smallest(batch: Batch) -> int:
    """Keeps the smallest input and returns its size in bytes.

    A failure is not caught: retries end up trying values of every kind, so no other plan would do
    better.
    """
    drawer = batch.draw(SMALLEST, MAX_INPUT_BYTES)
    batch.keep("smallest", drawer)
    return len(drawer.content)


def keep_at_bound(batch: Batch, bound: Bound, room_bytes: int) -> None:
    variable, side = bound
    label = re.sub(r"^the (length) of (.*)|^a (weight) in (.*)", r"\2\4-\1\3", variable)
    label = re.sub(r"[^A-Za-z0-9_]+", "-", label).strip("-") or "value"
    last_work = batch.work + FULL_SIZE_WORK // 4
    for background in BACKGROUNDS:
        for everywhere in (True, False):
            pin = Pin(variable, lowest if side == LOW else highest, everywhere)
            drawer = batch.try_draw(Plan(background.mix, pin), room_bytes)
            if drawer and bound in reached_by(drawer) and batch.keep(f"{label}-{side}", drawer):
                return
        # The first three backgrounds are cheap or likely to work, so they are always tried.
        if batch.work > last_work and background not in (RANDOM, SMALL):
            return


def fill(batch: Batch, plans: tuple[Plan, ...], room_bytes: int, work: int) -> None:
    last_work = batch.work + work
    for attempt in range(batch.count * ATTEMPTS_PER_INPUT):
        if not batch.missing or batch.work >= last_work:
            return
        drawer = batch.try_draw(plans[attempt % len(plans)], room_bytes)
        batch.keep(f"explored-{len(batch.digests)}", drawer)
