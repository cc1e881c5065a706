"""The Celery app, which only wakes workers. The jobs themselves are recorded in the database."""

import os
from typing import Any

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "judge.settings")


def broker_settings() -> dict[str, Any]:
    if url := settings.CAIRN.redis_url:
        return {
            "broker_url": "redis://",
            "broker_transport": "judge.infra.transports:RedisTransport",
            "broker_transport_options": {"url": url, "max_retries": 0},
        }
    folder = settings.CAIRN.data / "broker"
    folder.mkdir(exist_ok=True)
    return {
        "broker_url": "filesystem://",
        "broker_transport": "judge.infra.transports:FolderTransport",
        "broker_transport_options": {
            "data_folder_in": str(folder),
            "data_folder_out": str(folder),
            "control_folder": str(folder),
            "polling_interval": 0.005,  # Its channel does the waiting.
        },
    }


# Celery's Django fix-up would close the database connection around every task.
app = Celery("cairn", fixups=[])
app.conf.update(
    broker_settings(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="cairn",
    task_ignore_result=True,
    task_publish_retry=False,
    # With these two, a busy worker holds no second message that an idle one could have acted on.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
)
