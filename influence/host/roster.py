"""Keeps our character table in step with Evennia's characters.

What we know of each is remembered on its `ndb`, so a command costs no query here.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.utils.utils import class_from_module, inherits_from

from influence.characters import services
from influence.characters.models import Character
from influence.core import clock
from influence.core.actor import Actor, Role
from influence.host import roles
from influence.text.escapes import printable

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject

_EVENNIA_CHARACTER = "evennia.objects.objects.DefaultCharacter"
_IDENTITY_FIELDS = frozenset({"db_key", "db_typeclass_path"})


def is_character(thing: object) -> bool:
    kind: type = type(thing)
    return _is_character_class(kind, settings.BASE_CHARACTER_TYPECLASS)


@lru_cache
def _is_character_class(kind: type, hosts_base: str) -> bool:
    return any(inherits_from(kind, base) for base in (_EVENNIA_CHARACTER, hosts_base))


def record_id(puppet: "DefaultObject") -> int:
    if puppet.ndb.influence_id is None:
        puppet.ndb.influence_id = services.register(puppet.pk, puppet.key).pk
    return int(puppet.ndb.influence_id)


def actor_for(puppet: "DefaultObject") -> Actor:
    account = puppet.account
    if account is not None:
        player = (roles.role_of_account(account), account.pk)
        if puppet.ndb.influence_player != player:
            services.remember_role(record_id(puppet), *player)
            puppet.ndb.influence_player = player
    role = roles.role_in_play(puppet)
    is_owner = role is Role.STAFF and account.is_superuser
    return Actor(record_id(puppet), printable(puppet.key), role, clock.now(), is_owner)


@transaction.atomic
def catch_up() -> None:
    """Takes in what happened without us, loading no object: a game may have thousands."""
    records = Character.objects.values_list("object_id", "name")
    known = {object_id: name for object_id, name in records if object_id is not None}
    rows = list(ObjectDB.objects.values_list("pk", "db_key", "db_typeclass_path"))
    character_paths = set(filter(_names_a_character_class, {path for _, _, path in rows}))
    for object_id, name, path in rows:
        if (path in character_paths or object_id in known) and known.get(object_id) != name:
            services.register(object_id, name)
    for object_id in known.keys() - {object_id for object_id, _, _ in rows}:
        services.retire(object_id)


def check_roles() -> None:
    """Evennia sends no signal when a permission changes, so the scheduler calls this."""
    staff = list(Character.objects.filter(last_role__gte=Role.STORYTELLER, account_id__gt=0))
    accounts = AccountDB.objects.in_bulk([each.account_id for each in staff])
    for each in staff:
        role = roles.role_of_account(accounts.get(each.account_id))
        if role != each.last_role:
            services.remember_role(each.pk, role, each.account_id)
            if puppet := ObjectDB.get_cached_instance(each.object_id):
                puppet.ndb.influence_player = None
    # Staff count only once they log in, since a host may have admins who left long ago.
    named = AccountDB.objects.filter(
        db_tags__db_tagtype="permission", db_tags__db_key=roles.storyteller_permission()
    )
    for account in named.exclude(pk__in=accounts):
        for puppet in filter(is_character, account.characters.all()):
            services.remember_role(record_id(puppet), roles.role_of_account(account), account.pk)


def follow_changes() -> None:
    # Django's signals, since Evennia's miss spawned objects and deletions. Each typeclass is a
    # sender of its own, so these cannot be narrowed by sender.
    post_save.connect(_saved)
    post_delete.connect(_deleted)


def _names_a_character_class(path: str | None) -> bool:
    try:
        kind = class_from_module(path, settings.TYPECLASS_PATHS) if path else object
    except ImportError:
        return False
    return _is_character_class(kind, settings.BASE_CHARACTER_TYPECLASS)


def _saved(instance: Any, update_fields: Collection[str] | None, **kwargs: Any) -> None:
    may_be_new = update_fields is None or not _IDENTITY_FIELDS.isdisjoint(update_fields)
    if may_be_new and isinstance(instance, ObjectDB) and is_character(instance):
        services.register(instance.pk, instance.db_key)


def _deleted(instance: Any, **kwargs: Any) -> None:
    if isinstance(instance, ObjectDB):
        services.retire(instance.pk)
