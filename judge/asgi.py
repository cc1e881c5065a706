"""The ASGI application that the web server runs."""

import os

import django
from django.conf import settings
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "judge.settings")
django.setup(set_prefix=False)

# Imported by name, since these need the models, which load only after django.setup().
site = import_string("judge.web.server.handler.Handler")()
application = import_string("judge.web.server.body_limit.BodyLimit")(
    site, settings.DATA_UPLOAD_MAX_MEMORY_SIZE
)
