"""Lets a submission count in several contests. Each stored one counts where it did."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def enter_stored(apps: Any, schema_editor: Any) -> None:
    attempt = apps.get_model("submissions", "ContestAttempt")
    for contest in apps.get_model("contests", "Contest").objects.all():
        replaying = contest.participants.exclude(virtual_start=None)
        runs = {each.user_id: each for each in replaying}
        sent = apps.get_model("submissions", "Submission").objects.filter(contest=contest)
        attempts = []
        for pk, user_id, sent_at in sent.values_list("pk", "user", "created_at"):
            run = runs.get(user_id)
            if sent_at < contest.ends_at:
                timing = "live"
            elif run and run.virtual_start <= sent_at < run.virtual_end:
                timing = "virtual"
            else:
                timing = "after"
            attempts.append(attempt(contest=contest, submission_id=pk, timing=timing))
        attempt.objects.bulk_create(attempts, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("contests", "0002_lasting_results"), ("submissions", "0001_initial")]

    operations = [
        migrations.RemoveIndex("submission", "submissions_contest_e3335c_idx"),
        migrations.RemoveField("submission", "board_version"),
        migrations.AlterField(
            "submission",
            "contest",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="contests.contest",
            ),
        ),
        migrations.CreateModel(
            name="ContestAttempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "timing",
                    models.CharField(
                        choices=[("live", "Live"), ("virtual", "Virtual"), ("after", "After")],
                        max_length=10,
                    ),
                ),
                ("board_version", models.PositiveIntegerField(default=0)),
                (
                    "contest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="contests.contest",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="submissions.submission",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["contest", "board_version"], name="attempts_by_version")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("submission", "contest"), name="one_attempt")
                ],
            },
        ),
        migrations.RunPython(enter_stored),
    ]
