"""Evennia's logins, and the characters that they play. All but one need the game's thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from evennia.utils import ip_from_request
from evennia.utils.ansi import strip_ansi
from evennia.utils.utils import class_from_module

from influence import catalog
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.host import locks, roster
from influence.text.escapes import printable

if TYPE_CHECKING:
    from evennia.accounts.accounts import DefaultAccount
    from evennia.objects.objects import DefaultObject

# Or guesses that are sent together would all get past the throttle.
_ONE_AT_A_TIME = Lock()


def check_password(request: Any) -> None:
    """By the same door as telnet, with its throttle and its bans. `sign_in` acts on the result.

    Hashing is slow by design, so it runs on the request's thread, as on Evennia's own site.
    """
    name, password = (request.POST.get(field, "") for field in ("name", "password"))
    if name := printable(name).strip():
        accounts = class_from_module(settings.BASE_ACCOUNT_TYPECLASS)
        with _ONE_AT_A_TIME:
            request.login_tried = accounts.authenticate(name, password, ip=ip_from_request(request))


def sign_in(request: Any) -> None:
    account, errors = request.login_tried
    if not account:
        raise Refusal(strip_ansi(" ".join(map(str, errors))))
    auth.logout(request)
    auth.login(request, account)


def signed_in(request: HttpRequest) -> "DefaultAccount | None":
    account: Any = auth.get_user(request)
    if not account.is_authenticated:
        return None
    banned = account.is_banned(username=account.username, ip=ip_from_request(request))
    return None if banned else account


def playable(account: "DefaultAccount") -> list["DefaultObject"]:
    # Not `account.characters`, which writes to the database each time that it is read.
    listed = filter(None, account.db._playable_characters or ())
    return [each for each in listed if roster.is_character(each) and each.access(account, "puppet")]


def acting(account: "DefaultAccount", puppet: "DefaultObject") -> tuple[Actor, dict[str, Refusal]]:
    """The actor, and by command the refusal of each lock that they do not pass."""
    locked = {}
    with _as_if_played(account, puppet):
        actor = roster.actor_for(puppet)
        for command in catalog.commands():
            try:
                locks.require(puppet, actor, command.name)
            except Refusal as refusal:
                locked[command.name] = refusal
    return actor, locked


@contextmanager
def _as_if_played(account: "DefaultAccount", puppet: "DefaultObject") -> Iterator[None]:
    """Roles and locks ask a character for its account, which it lacks offline. Nothing is saved."""
    actual, puppet.db_account = puppet.db_account, account
    try:
        yield
    finally:
        puppet.db_account = actual
