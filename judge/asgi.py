import os

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "judge.settings")

site = get_asgi_application()
# It needs the models, which can be imported only now.
application = import_string("judge.web.body_limit.BodyLimit")(
    site, settings.DATA_UPLOAD_MAX_MEMORY_SIZE
)
