"""Every switch, for everyone who might type it."""

import pytest
from evennia.utils.create import create_account

from influence.characters import services as characters
from influence.core.actor import Role
from influence.errors import Refusal
from influence.host.roles import role_of_account
from influence.text.layout import as_text
from influence.text.screens import refusal_screen
from tests.sample import every_switch, label, stages, undone

STAFF_ONLY = {
    "+cycle": "open extend deadline close hold release resolve publish resolve/publish amend",
    "+influence": "freeze retire thaw",
    "+assets": "state",
    "+domain": "delete",
}
STORYTELLERS_ONLY = {
    "+cycle": "queue next view rule answer append paste keep unanswer claim preview conflicts "
    "admit city story search "
    "retract tell news untell plot log verify alt rumors rumor unrumor settle allow disallow",
    "+influence": "set grant revoke",
    "+assets": "spirits give",
    "+domain": "scene add owner set room found join leave",
    "+project": "start set reveal hide",
    "+npc": " add hide orders reveal take",
}
# What Mack has in the sample game, and no other player may learn.
MACKS_SECRETS = ("basement", "Is it due", "Lost them", "man in grey", "Captain Reyes", "Crew")


def test_the_table_is_what_the_commands_declare():
    for role, table in ((Role.STAFF, STAFF_ONLY), (Role.STORYTELLER, STORYTELLERS_ONLY)):
        declared = {(c.name, s.names[0]) for c, s in every_switch() if s.role is role}
        listed = {(name, each) for name, line in table.items() for each in line.split(" ")}
        assert {pair for pair in declared if pair[0] in STORYTELLERS_ONLY} == listed


def run_past_the_dispatcher(person, switch, example):
    """As another way in would: the service alone must refuse."""
    try:
        with undone():
            return switch.handler(person.actor, example.partition(" ")[2])
    except Refusal as refusal:
        return refusal_screen(refusal)


def test_a_lower_role_is_refused_by_the_service_and_always_in_the_same_words(game, monkeypatch):
    builder = create_account("Bea", None, "a long password", permissions=["Builder"])
    people = [
        game["Mack"],
        game["Gina"],
        game.join("Builder", role_of_account(builder)),
        game.storyteller,
    ]
    for _ in stages(game, monkeypatch):
        for command, switch in every_switch():
            for person in (person for person in people if person.role < switch.role):
                who = "staff" if switch.role is Role.STAFF else "storytellers"
                for example in switch.help.examples:
                    assert person.cannot(example).startswith(f"Only {who} can do that."), example
                    direct = as_text(run_past_the_dispatcher(person, switch, example))
                    assert direct.startswith("Only st"), (label(command, switch), direct)


def test_another_player_gets_nothing_of_mack_s_from_any_switch(game, monkeypatch):
    probes = ["", "Mack", "Mack/1", "Mack/Haven", "Mack/Jace", "Mack 1", "1", "3", "3=x", "Mack/*"]
    for stage in stages(game, monkeypatch):
        if stage in ("open", "published"):
            for command, switch in every_switch():
                for probe in probes:
                    with undone():
                        seen = game["Gina"].sees(f"{label(command, switch)} {probe}")
                    if "Example:" not in seen:
                        assert not [each for each in MACKS_SECRETS if each in seen], seen


@pytest.mark.parametrize("role", [Role.STORYTELLER, Role.STAFF])
def test_no_switch_lets_a_recused_storyteller_see_or_touch_their_own_order(game, monkeypatch, role):
    from influence.cycles.windows.models import Order

    def gina_s_alt():
        characters.remember_role(game["Gina"].character.pk, role, 900)
        return game.join("Sam", role, account=900)

    for stage in stages(game, monkeypatch):
        if stage in ("open", "draft", "published"):
            sam = gina_s_alt()
            against_gina = Order.objects.filter(cycle_id=1, number=1, character__name="Mack")
            before = list(against_gina.values("ruled", "answer", "lapsed", "claimed_by"))
            for _, switch in every_switch():
                for example in switch.help.examples:
                    with undone():
                        seen = sam.sees(example)
                        assert list(against_gina.values(*before[0])) == before, example
                    assert "on Gina" not in seen or "Example:" in seen, (example, seen)
