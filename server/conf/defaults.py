"""How the ready-made game differs from stock Evennia, wherever its data is kept."""

import contextlib
from pathlib import Path

# Evennia's defaults change directory until they find a game: start them in ours, then go back.
with contextlib.chdir(Path(__file__).parents[2]):
    from evennia.settings_default import *
    from evennia.settings_default import INSTALLED_APPS as EVENNIA_APPS

# The one line that any game needs. The rest of this file is this game's own taste.
INSTALLED_APPS = [*EVENNIA_APPS, "influence"]

SERVERNAME = "Influence"
GAME_SLOGAN = "The city moves between scenes."
INFLUENCE_DEMO = False

BASE_CHARACTER_TYPECLASS = "typeclasses.characters.InfluenceCharacter"
BASE_ACCOUNT_TYPECLASS = "evennia.accounts.accounts.DefaultAccount"
BASE_GUEST_TYPECLASS = "evennia.accounts.accounts.DefaultGuest"
BASE_OBJECT_TYPECLASS = "evennia.objects.objects.DefaultObject"
BASE_ROOM_TYPECLASS = "evennia.objects.objects.DefaultRoom"
BASE_EXIT_TYPECLASS = "evennia.objects.objects.DefaultExit"
BASE_CHANNEL_TYPECLASS = "evennia.comms.comms.DefaultChannel"
BASE_SCRIPT_TYPECLASS = "evennia.scripts.scripts.DefaultScript"

# Hook modules of Evennia's game template that this game has no use for.
FILE_HELP_ENTRY_MODULES: list[str] = []
PROTOTYPE_MODULES: list[str] = []
INPUT_FUNC_MODULES = ["evennia.server.inputfuncs"]
LOCK_FUNC_MODULES = ["evennia.locks.lockfuncs"]
FUNCPARSER_OUTGOING_MESSAGES_MODULES = ["evennia.utils.funcparser"]
FUNCPARSER_PROTOTYPE_PARSING_MODULES = ["evennia.prototypes.protfuncs"]
MSSP_META_MODULE = None
WEB_PLUGINS_MODULE = None

SERVER_SERVICES_PLUGIN_MODULES = ["server.conf.at_server_startstop"]
PORTAL_SERVICES_PLUGIN_MODULES = ["server.conf.tls"]
AMP_HOST = "127.0.0.1"
AMP_SERVER_PROTOCOL_CLASS = "server.conf.portal.SupervisedLink"
INFLUENCE_PORTAL_HOLDS_INPUT = True
TELNET_PROTOCOL_CLASS = "server.conf.portal.ForgivingTelnet"

# Evennia's own site and web client load scripts from other people's servers.
ROOT_URLCONF = "server.conf.urls"
WEBCLIENT_ENABLED = False
STATICFILES_DIRS: list[str] = []
INFLUENCE_WEB_REQUEST_BYTES = 2_500_000  # no page here takes an upload

IN_GAME_ERRORS = False
# With MXP on, Evennia cuts whatever looks like a link out of the lines that players type.
MXP_ENABLED = False
HELP_MORE_ENABLED = False
DELAY_CMD_LOGINSTART = 0

# Room for a long form, on one line or pasted all at once, and for a table of players arriving.
MAX_CHAR_LIMIT = 100_000
MAX_COMMAND_RATE = 2_000
MAX_CONNECTION_RATE = 200

# Only a data folder gives the game a real database; tests and tools get this one.
DATABASES: dict[str, dict[str, object]] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
}
# Evennia allows 2 new accounts from an address in ten minutes, which a household soon meets.
CREATION_THROTTLE_LIMIT = 10
# Evennia's pragmas turn off durability. Ours are with the database's other options.
SQLITE3_PRAGMAS = ()
