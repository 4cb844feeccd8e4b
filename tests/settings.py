"""The ready-made game's settings, on a database in memory."""

import atexit
import shutil
import tempfile

from server.conf.defaults import *

TEST_ENVIRONMENT = True
SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

LOG_DIR = tempfile.mkdtemp(prefix="influence-logs-")
LOCKWARNING_LOG_FILE = f"{LOG_DIR}/lockwarnings.log"
atexit.register(shutil.rmtree, LOG_DIR, ignore_errors=True)
