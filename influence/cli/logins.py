"""The demo's accounts, each playing a character of its own name. Evennia must be set up."""

from collections.abc import Mapping, Sequence

from django.conf import settings
from django.contrib.auth.hashers import make_password
from evennia.accounts.models import AccountDB
from evennia.utils.create import create_account

from influence.characters import services
from influence.characters.models import Character
from influence.host import roles, roster


def create_logins(permissions: Mapping[str, Sequence[str]], password: str) -> None:
    # Hashing is slow by design, and they all share the password.
    hashed = make_password(password)
    player = settings.PERMISSION_ACCOUNT_DEFAULT
    for name, granted in permissions.items():
        account = create_account(name, None, None, permissions=[player, *granted])
        account.password = hashed
        account.save(update_fields=["password"])
        # The character is only a player, so that `quell` has something to fall back to.
        character, errors = account.create_character(key=name, permissions=[player])
        if errors:
            raise RuntimeError(f"Evennia could not create {name}: {errors}")
        role = roles.role_of_account(account)
        services.remember_role(roster.record_id(character), role, account.pk)


def remove_owner_from_play() -> None:
    """Evennia needs a first account, but a demo's city has no place for its character."""
    for character in AccountDB.objects.get(is_superuser=True).characters.all():
        record = roster.record_id(character)
        character.delete()
        Character.objects.filter(pk=record).delete()
