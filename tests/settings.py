"""The site's own settings, with a data folder that lasts for one test run."""

import atexit
import importlib
import os
import shutil
import tempfile
from unittest import mock

from tests.support import database

for name in [
    name for name in os.environ if name.startswith(("CAIRN_", "DATABASE_URL", "REDIS_URL"))
]:
    del os.environ[name]
os.environ["CAIRN_DATA"] = data = tempfile.mkdtemp(prefix="cairn-tests-")
os.environ["CAIRN_LIBRARY"] = "starters"
os.environ["XDG_CACHE_HOME"] = f"{data}/user-cache"
atexit.register(shutil.rmtree, data, ignore_errors=True)

with mock.patch.dict(os.environ, database.settings_for(data)):
    site = importlib.import_module("judge.settings")
globals().update({name: value for name, value in vars(site).items() if name.isupper()})

if not database.IS_POSTGRESQL:
    # A file, because threads have connections of their own.
    site.DATABASES["default"]["TEST"] = {"NAME": f"{data}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
