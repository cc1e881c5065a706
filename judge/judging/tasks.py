"""Cairn's one Celery task. It says only that there may be work, which is in the database."""

import logging

from django.dispatch import Signal

from judge.celery import app

logger = logging.getLogger(__name__)

WAKE_TASK = "cairn.wake"
# The worker of this process listens to it.
woken = Signal()


@app.task(name=WAKE_TASK)
def wake() -> None:
    woken.send(None)


def wake_a_worker() -> None:
    try:
        app.send_task(WAKE_TASK)
    except Exception as error:
        # Nothing is lost: idle workers also look at the database by themselves.
        logger.warning("the broker took no message: %s", error)
