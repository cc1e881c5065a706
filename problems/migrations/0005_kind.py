from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("problems", "0004_origins")]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="kind_key",
            field=models.CharField(default="program", max_length=20),
        ),
    ]
