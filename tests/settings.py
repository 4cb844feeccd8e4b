"""The ready-made game's settings, on a database in memory.

INFLUENCE_TEST_DATABASE chooses another: "postgresql" for a server of the tests' own, the address
of one, or the path of an SQLite file.
"""

import atexit
import os
import shutil
import tempfile

from server.conf import databases
from server.conf.defaults import *

TEST_ENVIRONMENT = True
SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

_database = os.environ.get("INFLUENCE_TEST_DATABASE", "")
if _database == "postgresql":  # tests/conftest.py starts it, and fills in where it is
    DATABASES = {"default": databases.postgresql("postgresql://game@/postgres")}
elif _database.startswith("postgresql:"):
    DATABASES = {"default": databases.postgresql(_database)}
elif _database:
    DATABASES = {"default": {**databases.sqlite(_database), "TEST": {"NAME": _database}}}

LOG_DIR = tempfile.mkdtemp(prefix="influence-logs-")
LOCKWARNING_LOG_FILE = f"{LOG_DIR}/lockwarnings.log"
atexit.register(shutil.rmtree, LOG_DIR, ignore_errors=True)
