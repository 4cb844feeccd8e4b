"""Accounts, each playing a character of its own name. Evennia must be set up."""

from collections.abc import Sequence

from django.conf import settings
from evennia.accounts.models import AccountDB
from evennia.utils.create import create_account
from evennia.utils.utils import class_from_module

from influence.characters import services
from influence.characters.models import Character
from influence.errors import Refusal
from influence.host import roles, roster
from influence.text.names import fold


def create_login(name: str, hashed_password: str, granted: Sequence[str] = ()) -> None:
    player = settings.PERMISSION_ACCOUNT_DEFAULT
    account = create_account(name, None, None, permissions=[player, *granted])
    account.password = hashed_password
    account.save(update_fields=["password"])
    # The character is only a player, so that `quell` has something to fall back to.
    character, errors = account.create_character(key=name, permissions=[player])
    if errors:
        raise RuntimeError(f"Evennia could not create {name}: {errors}")
    # Offstage until it logs in: a running Server would not notice it in a room.
    character.location = None
    role = roles.role_of_account(account)
    services.remember_role(roster.record_id(character), role, account.pk)


def spelled(name: str) -> str:
    """The name as Evennia gives it to a character, with no accents."""
    return str(class_from_module(settings.BASE_CHARACTER_TYPECLASS).normalize_name(name))


def check_names(names: Sequence[str]) -> None:
    taken = set(map(fold, AccountDB.objects.values_list("username", flat=True)))
    faults = [f"{name} is already a login's name." for name in names if fold(name) in taken]
    faults += [f"{name} has a double quote in it." for name in names if '"' in name]
    faults += [
        f"Evennia would call {name} {spelled(name)}, since it keeps names to Latin letters."
        for name in names
        if fold(spelled(name)) != fold(name)
    ]
    if faults:
        raise Refusal("Some logins cannot be made. Rename those characters in the file.", faults)


def remove_owner_from_play() -> None:
    """Evennia needs a first account, but a demo's city has no place for its character."""
    for character in AccountDB.objects.get(is_superuser=True).characters.all():
        record = roster.record_id(character)
        character.delete()
        Character.objects.filter(pk=record).delete()
