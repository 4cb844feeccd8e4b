import pytest

from influence.core.actor import Role
from influence.host import roster


@pytest.mark.parametrize(
    ("permission", "role"),
    [
        ("Player", Role.PLAYER),
        ("Helper", Role.PLAYER),
        ("Builder", Role.PLAYER),
        ("Storyteller", Role.STORYTELLER),
        ("storytellers", Role.STORYTELLER),
        ("Admin", Role.STAFF),
        ("Admins", Role.STAFF),
        ("Developer", Role.STAFF),
    ],
)
def test_the_accounts_permission_gives_the_role(play, permission, role):
    assert play("Ann", permission).puppet.influence.actor.role is role


def test_the_superuser_is_staff(play):
    assert play("Ann", superuser=True).puppet.influence.actor.role is Role.STAFF


@pytest.mark.parametrize("quelled", [False, True])
def test_a_characters_own_permission_grants_nothing(play, quelled):
    ann = play("Ann", "Player").puppet
    ann.permissions.batch_add("Storyteller", "Developer")
    ann.account.attributes.add("_quell", quelled)
    assert roster.actor_for(ann).role is Role.PLAYER


def test_a_character_that_no_one_plays_is_a_player(create_character):
    assert create_character("Ann", permissions="Admin").influence.actor.role is Role.PLAYER


def test_quell_lowers_the_role_to_the_characters_but_notices_still_find_them(play):
    ann = play("Ann", "Admin").puppet
    ann.account.attributes.add("_quell", True)
    assert roster.actor_for(ann).role is Role.PLAYER
    assert ann.influence.record.last_role == Role.STAFF
    ann.permissions.add("Storyteller")
    assert roster.actor_for(ann).role is Role.STORYTELLER


def test_a_game_can_name_its_own_permissions(play, settings):
    from influence.host.roles import role_in_play

    settings.INFLUENCE_STORYTELLER_PERMISSION = "Narrator"
    settings.INFLUENCE_STAFF_PERMISSION = "Developer"
    held = ("Storyteller", "Admin", "Narrator", "Developer")
    roles = [role_in_play(play(f"Of{permission}", permission).puppet).name for permission in held]
    assert roles == ["PLAYER", "PLAYER", "STORYTELLER", "STAFF"]
