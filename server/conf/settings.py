"""The settings of a running game. `influence serve` and `demo` say which folder and ports.

To change one, put it in a `settings.py` in the game's data folder, which is read last.
"""

import os
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from influence.cli.folder import DataFolder
from influence.cli.ports import Ports
from server.conf import databases
from server.conf.defaults import *

if "INFLUENCE_DIR" not in os.environ:
    raise ImproperlyConfigured("Start this game with `./run serve` or `./run demo`.")

_folder = DataFolder(Path(os.environ["INFLUENCE_DIR"]))
_ports = Ports(int(os.environ["INFLUENCE_PORT"]), os.environ["INFLUENCE_HOST"])

GAME_DIR = str(_folder.path)
LOG_DIR = str(_folder.logs)
SERVER_LOG_FILE = str(_folder.logs / "server.log")
PORTAL_LOG_FILE = str(_folder.logs / "portal.log")
HTTP_LOG_FILE = str(_folder.logs / "http.log")
LOCKWARNING_LOG_FILE = str(_folder.logs / "lockwarnings.log")
CACHE_DIR = str(_folder.path / "cache")
MEDIA_ROOT = str(_folder.path / "media")
STATIC_ROOT = str(_folder.path / "static")
INFLUENCE_FOLDER = str(_folder.path)
INFLUENCE_BACKUP_DIR = str(_folder.backups)

SECRET_KEY = _folder.secret_key.read_text()
INFLUENCE_RULES_FILE = str(_folder.house_rules) if _folder.house_rules.exists() else None

DATABASES = {"default": databases.sqlite(_folder.database)}

TELNET_PORTS = [_ports.telnet]
WEBSERVER_PORTS = [(_ports.web, _ports.inner_web)]
WEBSOCKET_CLIENT_PORT = _ports.websocket
SSL_ENABLED = bool(os.environ.get("INFLUENCE_TLS"))
SSL_PORTS = [_ports.tls]
SSH_PORTS = [_ports.telnet + 4]
AMP_PORT = _ports.amp
TELNET_INTERFACES = WEBSERVER_INTERFACES = SSL_INTERFACES = SSH_INTERFACES = [_ports.host]
WEBSOCKET_CLIENT_INTERFACE = _ports.host

INFLUENCE_DEMO = _folder.demo_record.exists()
if INFLUENCE_DEMO and _ports.host == "127.0.0.1":
    # Everyone here has one address, so one person's typos would lock all the logins.
    LOGIN_THROTTLE_LIMIT = CREATION_THROTTLE_LIMIT = 1_000

INFLUENCE_POSTGRESQL = ""

if _folder.settings.exists():
    # Run in this namespace, so that it can extend a setting as well as replace it.
    exec(compile(_folder.settings.read_bytes(), _folder.settings, "exec"))

if INFLUENCE_POSTGRESQL:
    DATABASES = {"default": databases.postgresql(INFLUENCE_POSTGRESQL)}
