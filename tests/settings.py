"""The ready-made game's settings, on a database in memory."""

import atexit
import shutil
import tempfile

from server.conf.defaults import *

TEST_ENVIRONMENT = True
SECRET_KEY = "only for tests"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# A test makes only the objects that it needs, so there is no Limbo to call home.
DEFAULT_HOME = None
START_LOCATION = None

LOG_DIR = tempfile.mkdtemp(prefix="influence-logs-")
LOCKWARNING_LOG_FILE = f"{LOG_DIR}/lockwarnings.log"
atexit.register(shutil.rmtree, LOG_DIR, ignore_errors=True)
