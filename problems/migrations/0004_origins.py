from typing import Any

from django.db import migrations
from django.db.models import F


def fill_origins(apps: Any, schema_editor: Any) -> None:
    """A revision that was edited here has no fingerprint, and the origin of the one before it."""
    revisions = apps.get_model("problems", "Revision").objects
    in_order = revisions.order_by("problem", F("number").asc(nulls_last=True))
    origins: dict[int, str] = {}
    for pk, problem_id, fingerprint in list(in_order.values_list("pk", "problem", "fingerprint")):
        if fingerprint:
            origins[problem_id] = "bundled" if fingerprint.startswith("bundled:") else "package"
        if problem_id in origins:
            revisions.filter(pk=pk).update(origin=origins[problem_id])


class Migration(migrations.Migration):
    dependencies = [("problems", "0003_archive_and_origin")]

    operations = [migrations.RunPython(fill_origins, migrations.RunPython.noop)]
