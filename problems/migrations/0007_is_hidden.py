from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("problems", "0006_interactive_kind")]

    # Only the field's name changes. Its column stays.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("problem", "is_unpublished", "is_hidden"),
                migrations.AlterField(
                    model_name="problem",
                    name="is_hidden",
                    field=models.BooleanField(
                        db_column="is_unpublished",
                        default=False,
                        help_text="Only contests and assignments that have it will show it.",
                        verbose_name="hidden",
                    ),
                ),
            ]
        )
    ]
