"""The settings that mypy's Django plugin loads.

Not `tests.settings`: django-sekizai, which Evennia needs, installs a module of that name.
"""

from server.conf.defaults import *

# The plugin crashes on a user model from a package without types.
AUTH_USER_MODEL = "auth.User"
