import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("problems", "0001_initial"),
        ("submissions", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Worker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=300, unique=True)),
                (
                    "seen_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("layers", models.JSONField(default=list)),
                ("languages", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uploads", models.JSONField()),
                ("publishes", models.BooleanField()),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("is_done", models.BooleanField(default=False)),
                ("doing", models.TextField(default="Waiting for a worker")),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("entries", models.JSONField(default=list)),
                ("error", models.TextField(blank=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("judge", "Judge"),
                            ("run", "Run"),
                            ("trace", "Trace"),
                            ("explain", "Explain"),
                            ("build_bundled", "Build Bundled"),
                            ("inspect", "Inspect"),
                            ("generate", "Generate"),
                            ("verify", "Verify"),
                            ("strength", "Strength"),
                            ("import", "Import"),
                            ("clean", "Clean"),
                        ],
                        max_length=20,
                    ),
                ),
                ("request", models.JSONField(default=dict)),
                ("stamp", models.CharField(blank=True, max_length=64)),
                ("is_done", models.BooleanField(default=False)),
                ("doing", models.TextField(default="Waiting for a worker")),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analyses",
                        to="problems.problem",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("problem", "kind"), name="one_analysis")
                ],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("judge", "Judge"),
                            ("run", "Run"),
                            ("trace", "Trace"),
                            ("explain", "Explain"),
                            ("build_bundled", "Build Bundled"),
                            ("inspect", "Inspect"),
                            ("generate", "Generate"),
                            ("verify", "Verify"),
                            ("strength", "Strength"),
                            ("import", "Import"),
                            ("clean", "Clean"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "priority",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (10, "Contest"),
                            (20, "Practice"),
                            (22, "Tracing"),
                            (25, "Authoring"),
                            (27, "Explaining"),
                            (30, "Background"),
                            (35, "Rejudge"),
                            (40, "Cleaning"),
                        ]
                    ),
                ),
                ("turn", models.BigIntegerField(default=0)),
                ("subject", models.CharField(blank=True, max_length=200)),
                ("language", models.CharField(blank=True, max_length=20)),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("token", models.CharField(blank=True, max_length=32)),
                (
                    "due_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("last_error", models.TextField(blank=True)),
                (
                    "judging",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="job",
                        to="submissions.judging",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["priority", "turn", "id"], name="judging_job_priorit_b17009_idx"
                    )
                ],
            },
        ),
    ]
