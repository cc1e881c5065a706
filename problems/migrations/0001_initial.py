import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import problems.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Track",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=100, unique=True)),
                ("title", models.CharField(max_length=100)),
                ("description", models.CharField(blank=True, max_length=500)),
                ("position", models.PositiveSmallIntegerField(default=100)),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Problem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=100, unique=True)),
                (
                    "is_unpublished",
                    models.BooleanField(
                        default=False,
                        help_text="Only contests and assignments that have it will show it.",
                        verbose_name="unpublished",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "authors",
                    models.ManyToManyField(
                        blank=True, related_name="problems", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                ("published_at", models.DateTimeField(null=True)),
                ("fingerprint", models.CharField(blank=True, max_length=100)),
                ("title", models.CharField(max_length=200)),
                ("rating", models.PositiveIntegerField(null=True)),
                ("source", models.TextField(blank=True)),
                ("statement", models.TextField(blank=True)),
                ("language", models.CharField(default="en", max_length=20)),
                ("translations", models.JSONField(default=list)),
                ("editorial", models.TextField(blank=True)),
                ("hints", models.JSONField(default=list)),
                ("hides_tests", models.BooleanField(default=False)),
                ("hides_explanations", models.BooleanField(default=False)),
                ("author", models.TextField(blank=True)),
                ("source_url", models.TextField(blank=True)),
                ("licence", models.CharField(blank=True, max_length=100)),
                ("rights_owner", models.TextField(blank=True)),
                ("uuid", models.CharField(blank=True, max_length=36)),
                ("time_limit_ms", models.PositiveIntegerField()),
                ("memory_limit_mib", models.PositiveIntegerField()),
                ("output_limit_mib", models.PositiveIntegerField()),
                ("checker_kind", models.CharField(default="tokens", max_length=20)),
                ("checker_flags", models.JSONField(default=list)),
                ("is_unbuffered", models.BooleanField(default=False)),
                ("groups", models.JSONField(default=list)),
                ("total_flags", models.JSONField(default=list)),
                ("solution_languages", models.JSONField(default=list)),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="problems.problem",
                    ),
                ),
                (
                    "published_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="problem",
            name="current",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="problems.revision",
            ),
        ),
        migrations.CreateModel(
            name="Asset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=500)),
                ("digest", models.CharField(max_length=64)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assets",
                        to="problems.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Solver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=20)),
                ("source", models.TextField()),
                ("files", models.JSONField(default=list)),
                ("name", models.CharField(max_length=500)),
                ("label", models.CharField(max_length=100)),
                ("is_reference", models.BooleanField()),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="solvers",
                        to="problems.revision",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=100)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tags",
                        to="problems.revision",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="TestCase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("key", models.CharField(default=problems.models.new_key, max_length=16)),
                ("name", models.CharField(blank=True, max_length=500)),
                ("is_sample", models.BooleanField(default=False)),
                ("group", models.CharField(blank=True, max_length=100)),
                ("input_digest", models.CharField(max_length=64)),
                ("answer_digest", models.CharField(blank=True, max_length=64)),
                ("is_answer_typed", models.BooleanField(default=False)),
                ("checker_flags", models.JSONField(default=list)),
                ("validator_flags", models.JSONField(default=list)),
                ("points", models.FloatField(null=True)),
                ("shown", models.JSONField(default=dict)),
                ("inspected_as", models.CharField(blank=True, max_length=64)),
                ("trouble", models.TextField(blank=True)),
                ("rival_digest", models.CharField(blank=True, max_length=64)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tests",
                        to="problems.revision",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Tool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=20)),
                ("source", models.TextField()),
                ("files", models.JSONField(default=list)),
                ("role", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=500)),
                ("protocol", models.CharField(default="icpc", max_length=20)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tools",
                        to="problems.revision",
                    ),
                ),
            ],
            options={
                "ordering": ["role", "name"],
            },
        ),
        migrations.CreateModel(
            name="TrackItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="problems.problem",
                    ),
                ),
                (
                    "track",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="problems.track",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                fields=("problem", "number"), name="one_revision_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("published_at", None)), fields=("problem",), name="one_draft"
            ),
        ),
        migrations.AddConstraint(
            model_name="asset",
            constraint=models.UniqueConstraint(
                fields=("revision", "name"), name="one_asset_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="tag",
            constraint=models.UniqueConstraint(
                fields=("revision", "name"), name="one_tag_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="testcase",
            constraint=models.UniqueConstraint(
                fields=("revision", "position"), name="one_test_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="trackitem",
            constraint=models.UniqueConstraint(fields=("track", "problem"), name="once_in_a_track"),
        ),
    ]
