"""A game's own sheets, in real Evennia Attributes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from influence import api
from influence.characters.models import Character
from influence.core import clock
from influence.rulesets.v20.services import loading, ratings

ADAPTERS = "influence.characters.adapters"


def dots(perm):
    return {"perm": perm, "temp": 0}


def backgrounds(**ratings):
    return {"backgrounds": {"background": {name: dots(n) for name, n in ratings.items()}}}


@pytest.fixture
def ann(play, settings):
    settings.INFLUENCE_SHEETS = f"{ADAPTERS}.DiesIrae"
    return play("Ann")


@pytest.fixture
def sam(play):
    return play("Sam", "Admin")


def test_dies_irae(ann):
    ann.puppet.db.stats = {
        "attributes": {"mental": {"wits": dots(3), "Wits": dots(3), "Perception": dots("2")}},
        "abilities": {"skill": {"Stealth": dots(0), "Larceny": dots(None)}, "talent": None},
        "secondary_abilities": {"secondary_knowledge": {"Power-Brokering": dots(1)}},
        "backgrounds": {
            "background": {
                "Influence(Police)": dots(2),
                "Influence(Media)": dots(1),
                "Allies": {**dots(3), "instances": {"Mob": dots(1), "Bar": dots(2)}},
                "Contacts(Docks)": dots(8),
                "Resources": dots(6),
                "Generation": dots(4),
                "Rituals": dots(2),
            }
        },
        "powers": {"discipline": {"Auspex": dots(2)}, "gift": {"Fortitude": dots(1)}},
        "pools": {"dual": {"Willpower": dots(5)}},
        "other": {"splat": {"Splat": dots("Vampire")}},
    }
    assert api.ratings(ann.puppet) == {
        "Wits": 3,
        "Perception": 2,
        "Stealth": 0,
        "Power Brokering": 1,
        "Auspex": 2,
        "Influence": 3,
        "Allies": 3,
        "Contacts": 5,
        "Resources": 6,
        "Generation": 9,
        "Willpower": 5,
    }


def test_pyreach(ann, settings):
    settings.INFLUENCE_SHEETS = f"{ADAPTERS}.PyReach"
    settings.INFLUENCE_TRAIT_NAMES = {"Influence": "Status", "Perception": "Wits", "Drive": None}
    ann.puppet.db.stats = {
        "attributes": {"wits": 3, "presence": 2},
        "skills": {"animal_ken": 1, "weaponry": 4, "drive": 2},
        "merits": {
            "contacts": {"dots": 1},
            "contacts:airport_workers": {"dots": 1, "max_dots": 5},
            "merit:retainer": {"dots": 2},
            "status:police": {"dots": 2},
        },
    }
    assert api.ratings(ann.puppet) == {
        "Wits": 3,
        "Perception": 3,
        "Charisma": 2,
        "Animal Ken": 1,
        "Melee": 4,
        "Contacts": 2,
        "Retainers": 2,
        "Influence": 2,
        "Status": 2,
    }


def test_evennias_traits_contrib(ann, settings):
    from evennia.contrib.rpg.traits import TraitHandler

    settings.INFLUENCE_SHEETS = f"{ADAPTERS}.TraitsContrib"
    traits = TraitHandler(ann.puppet)
    traits.add("str", "Strength", trait_type="static", base=3, mod=2)
    traits.add("wits", "Wits", trait_type="counter", base=2.0)
    traits.add("willpower", "Will", trait_type="gauge", base=6)
    traits.add("resources", trait_type="trait", value=4)
    traits.add("domain", trait_type="trait", value="The docks")
    traits.willpower.current = 1
    assert api.ratings(ann.puppet) == {"Strength": 3, "Wits": 2, "Willpower": 6, "Resources": 4}


@pytest.mark.parametrize("adapter", ["DiesIrae", "PyReach"])
@pytest.mark.parametrize("stats", [None, "none yet", [1], {"attributes": 3, "merits": {"a": 1}}])
def test_a_sheet_of_another_shape_is_an_empty_one(ann, settings, adapter, stats):
    settings.INFLUENCE_SHEETS = f"{ADAPTERS}.{adapter}"
    ann.puppet.db.stats = stats
    assert api.ratings(ann.puppet) == {}


def test_ours_fills_in_only_what_the_host_lacks_and_the_host_is_never_written(ann, sam):
    sam.types("+influence/set Ann=Spies 2, Resources 5")
    ann.puppet.db.stats = backgrounds(Resources=0, Influence=1)
    sam.types("+influence/set Ann/Spies=3")
    assert api.ratings(ann.puppet) == {"Spies": 3, "Resources": 0, "Influence": 1}
    assert ann.puppet.db.stats == backgrounds(Resources=0, Influence=1)


def test_a_change_on_the_hosts_sheet_counts_at_once(ann):
    ann.puppet.db.stats = backgrounds(Resources=2)
    assert "Resources 2" in ann.types("+influence/sheet")
    ann.puppet.db.stats["backgrounds"]["background"]["Resources"]["perm"] = 4
    assert "Resources 4" in ann.types("+influence/sheet")


def test_setting_a_trait_that_the_host_has_is_refused(ann, sam):
    ann.puppet.db.stats = {"attributes": {"mental": {"Wits": dots(4)}}}
    for rating in (0, 2):
        reply = sam.types(f"+influence/set Ann=Spies 1, Wits {rating}")
        assert "Wits is 4 on the game's own sheet" in reply
    assert api.ratings(ann.puppet) == {"Wits": 4}
    sam.types("+influence/set Ann/Wits=4 (Ambushes)")
    assert "Wits 4 (Ambushes)" in ann.types("+influence/sheet")


def test_areas_places_rolls_and_orders_all_go_by_the_hosts_sheet(ann, sam):
    ann.puppet.db.stats = backgrounds(Influence=1, Contacts=1, Domain=2, Resources=3)
    sam.types("+cycle/open")
    sam.types("+domain/add Docks")
    ann.types("+note/add Contacts/Jace=Level: 1%rArea of Influence: Underworld")
    assert "are now: Underworld" in ann.types("+influence/areas Underworld")
    assert "In force" in sam.types("+note/approve Ann/Jace")
    assert "has 2 dots" in sam.types("+domain/owner Docks/Ann=3")
    assert "3 dice" in ann.types("+roll Resources")
    assert "7 dice" in ann.types("+influence/add Jace=gather +1: Who runs the docks?")


def test_a_storyteller_with_a_host_sheet_is_a_character_in_play(ann, sam):
    from influence.characters import players
    from influence.host import roster

    def standing():
        actor = roster.actor_for(sam.puppet)
        return (
            loading.city(clock.now(), None).characters[str(actor.id)].offstage,
            bool(ratings.offstage()),
            not players.also_plays(actor),
        )

    assert standing() == (True, True, True)
    sam.puppet.db.stats = backgrounds(Resources=1)
    assert standing() == (False, False, False)


def test_the_whole_city_is_read_in_one_query(ann, create_character):
    for number in range(5):
        create_character(f"Extra{number}").db.stats = backgrounds(Resources=number)
    with CaptureQueriesContext(connection) as queries:
        city = loading.city(clock.now(), None)
    assert sum("attribute" in query["sql"] for query in queries) == 1
    assert sorted(each.resources for each in city.characters.values()) == [0, 0, 1, 2, 3, 4]


class ByName:
    def read(self, people):
        return {person.id: {"RESOURCES": len(person.name)} for person in people}


def test_an_adapter_can_serve_characters_who_have_no_evennia_object(db, settings):
    settings.INFLUENCE_SHEETS = f"{__name__}.ByName"
    remote = Character.objects.create(name="Remy", key="remy")
    assert loading.sheet(remote.pk, clock.now(), with_losses=False).resources == 4
