import os

from django.conf import settings
from django.core.asgi import get_asgi_application

from judge.web.body_limit import BodyLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "judge.settings")

application = BodyLimit(get_asgi_application(), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
