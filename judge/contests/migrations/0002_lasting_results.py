"""Stores when things happened in place of flags, so that editing a contest need reset nothing."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def date_the_flags(apps: Any, schema_editor: Any) -> None:
    contests = apps.get_model("contests", "Contest").objects
    contests.filter(is_thawed=True).update(thawed_at=models.F("ends_at"))
    people = apps.get_model("contests", "Participant").objects.select_related("contest")
    for each in list(people.exclude(is_late=False, virtual_start=None)):
        contest = each.contest
        if each.virtual_start:
            each.virtual_end = each.virtual_start + (contest.ends_at - contest.starts_at)
        if each.is_late:
            each.late_since = contest.ends_at
        each.save()


class Migration(migrations.Migration):
    dependencies = [("contests", "0001_initial"), ("problems", "0001_initial")]

    operations = [
        migrations.AddField("assignment", "zone", models.CharField(blank=True, max_length=100)),
        migrations.AddField("contest", "thawed_at", models.DateTimeField(null=True)),
        migrations.AddField("entry", "is_held_back", models.BooleanField(default=False)),
        migrations.AddField("participant", "late_since", models.DateTimeField(null=True)),
        migrations.AddField("participant", "read_until", models.DateTimeField(null=True)),
        migrations.AddField("participant", "virtual_end", models.DateTimeField(null=True)),
        migrations.RunPython(date_the_flags),
        migrations.RemoveField("contest", "is_thawed"),
        migrations.RemoveField("participant", "is_late"),
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="withdrawals",
                        to="contests.participant",
                    ),
                ),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="problems.problem",
                    ),
                ),
            ],
        ),
    ]
