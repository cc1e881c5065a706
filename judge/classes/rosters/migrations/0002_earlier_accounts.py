"""Notes the accounts that rosters have made so far, of which only the enrolments knew."""

from typing import Any

from django.db import migrations


def note_accounts(apps: Any, schema_editor: Any) -> None:
    made = apps.get_model("contests", "Enrolment").objects.filter(is_from_roster=True)
    model = apps.get_model("rosters", "RosterAccount")
    rows = made.values_list("user", "classroom__teacher", "name", "email", "student_number")
    model.objects.bulk_create(
        (
            model(user_id=user, teacher_id=teacher, name=name, email=email, student_number=number)
            for user, teacher, name, email, number in rows
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("rosters", "0001_initial")]

    operations = [migrations.RunPython(note_accounts, migrations.RunPython.noop)]
