"""Roles come from the account's permissions, never from the character's alone."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.conf import settings

from influence.core.actor import Role

if TYPE_CHECKING:
    from evennia.accounts.accounts import DefaultAccount
    from evennia.objects.objects import DefaultObject
    from evennia.typeclasses.models import TypedObject


def role_of_account(account: "DefaultAccount | None") -> Role:
    if account is None:
        return Role.PLAYER
    return Role.STAFF if account.is_superuser else _granted_to(account)


def role_in_play(puppet: "DefaultObject") -> Role:
    """As with Evennia's own locks, `quell` leaves the lower of the account's and character's."""
    role = role_of_account(puppet.account)
    if role > Role.PLAYER and puppet.account.attributes.get("_quell"):
        return min(role, _granted_to(puppet))
    return role


def storyteller_permission() -> str:
    return _spelling(getattr(settings, "INFLUENCE_STORYTELLER_PERMISSION", "Storyteller"))


def _granted_to(holder: "TypedObject") -> Role:
    return granted_by(holder.permissions.all())


def granted_by(permissions: Iterable[str]) -> Role:
    held = set(map(_spelling, permissions))
    ranks = list(map(_spelling, settings.PERMISSION_HIERARCHY))
    staff = _spelling(getattr(settings, "INFLUENCE_STAFF_PERMISSION", "Admin"))
    if held.intersection(ranks[ranks.index(staff) :] if staff in ranks else [staff]):
        return Role.STAFF
    return Role.STORYTELLER if storyteller_permission() in held else Role.PLAYER


def _spelling(permission: str) -> str:
    """Evennia reads "Admins" as "Admin"."""
    return permission.lower().removesuffix("s")
