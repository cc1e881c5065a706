from typing import Any

from django.db import migrations


def mark_interactive(apps: Any, schema_editor: Any) -> None:
    """An interactor was a kind of checker."""
    revisions = apps.get_model("problems", "Revision").objects.filter(checker_kind="interactive")
    revisions.update(kind_key="interactive", checker_kind="custom")


class Migration(migrations.Migration):
    dependencies = [("problems", "0005_kind")]

    operations = [migrations.RunPython(mark_interactive)]
