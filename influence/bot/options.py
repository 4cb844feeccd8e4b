"""bot.yaml: where the game is, and how to log in to it."""

import os
import re
from dataclasses import field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from influence.bot.softcode import DEFAULT_BOT
from influence.errors import Refusal
from influence.text.documents import Document, between, check_document
from influence.text.yamlfiles import read_yaml

PASSWORD_VARIABLE = "INFLUENCE_BOT_PASSWORD"
LOOPBACK = ("localhost", "127.0.0.1", "::1")
IN_THE_CLEAR = "Secrets cross the network in the clear. Set tls: true."

TEMPLATE = f"""\
host: 127.0.0.1
port:
tls: false
name: {DEFAULT_BOT}
# Or leave this blank, and set {PASSWORD_VARIABLE}.
password:
"""


Reader = Literal["none", "thenomain", "attributes"]


class Options(Document):
    host: str
    port: Annotated[int, between(1, 65_535)]
    tls: bool = False
    certificate: str = ""  # a file to trust in place of the system's authorities
    name: str = DEFAULT_BOT
    password: str = field(default="", repr=False)
    notes: Reader = "none"  # GAME.NOTES comes before these
    sheets: Reader = "none"  # and GAME.STAT before these
    board: str = ""
    web_port: Annotated[int, between(0, 65_535)] = 0  # on loopback; 0 is off
    quota_burst: Annotated[int, between(10, 100_000)] = 100
    quota_per_second: Annotated[int, between(1, 100_000)] = 1
    heartbeat_seconds: Annotated[int, between(1, 600)] = 10
    patience_seconds: Annotated[int, between(1, 600)] = 45

    @property
    def longest_silence(self) -> int:
        """Seconds without a heartbeat after which the relay tells staff that the bot is down."""
        return 2 * self.heartbeat_seconds + self.patience_seconds

    @property
    def is_in_the_clear(self) -> bool:
        return not self.tls and self.host not in LOOPBACK


def read(path: Path) -> Options:
    options = check_document(_read_yaml(path), Options, str(path))
    password = os.environ.get(PASSWORD_VARIABLE) or options.password
    if not password:
        raise Refusal(f"The bot has no password. Put it in {path}, or in {PASSWORD_VARIABLE}.")
    if any(len(each.split()) != 1 or not each.isprintable() for each in (options.name, password)):
        raise Refusal("The bot's name and password must each be one word. Change them in the game.")
    if set(options.board) & set("/=|"):
        raise Refusal(f"The board in {path} cannot hold /, = or |. Give its number instead.")
    if options.certificate and not options.tls:
        raise Refusal(f"{path} names a certificate, but TLS is off. Set tls: true, or remove it.")
    certificate = options.certificate and str(path.parent / Path(options.certificate).expanduser())
    return replace(options, password=password, certificate=certificate)


def written(path: Path) -> dict[str, Any]:
    """Whatever the file holds so far, unchecked."""
    held = _read_yaml(path) if path.exists() else None
    return {key: each for key, each in held.items() if each} if isinstance(held, dict) else {}


def _read_yaml(path: Path) -> Any:
    """The parser's own words are left out, since they can quote the password."""
    try:
        return read_yaml(path)
    except Refusal as refusal:
        message = re.sub(r" \(.*\)", "", refusal.message)
        raise Refusal(message, hint="Put a password that has symbols in 'quotes'.") from None
