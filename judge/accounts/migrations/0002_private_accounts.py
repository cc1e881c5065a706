"""Makes private the accounts that a roster made.

Only an enrolment says so, and it goes with a removed student or a deleted class. Those accounts
are told by two other traces. One taken by mistake is only hidden, and its owner can undo that.
"""

from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations, models

# A roster made an account every few milliseconds. Any other way takes a request or a command each.
SAME_ROSTER = timedelta(milliseconds=50)


def hide_rostered(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    enrolled = apps.get_model("contests", "Enrolment").objects.filter(is_from_roster=True)
    users.filter(pk__in=enrolled.values("user")).update(is_private=True)

    # Signing up signs one in, and `cairn token --create` leaves a token.
    unclaimed = users.filter(password__startswith="!", last_login=None, api_tokens=None)
    unclaimed.filter(is_superuser=False).update(is_private=True)

    joined = list(users.filter(is_superuser=False).order_by("pk").values_list("pk", "date_joined"))
    for (first, earlier), (second, later) in pairwise(joined):
        if timedelta() <= later - earlier < SAME_ROSTER:
            users.filter(pk__in=[first, second]).update(is_private=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("contests", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_private",
            field=models.BooleanField(
                default=False,
                help_text="Seen only by their classes and by admins.",
                verbose_name="private",
            ),
        ),
        migrations.RunPython(hide_rostered, migrations.RunPython.noop),
    ]
