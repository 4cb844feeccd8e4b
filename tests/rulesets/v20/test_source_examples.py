"""The worked examples of the published rules, played through the commands.

Those of contacts, allies and spies are cases 01 to 06 of the casebook.
"""

import pytest

from tests.rulesets.v20.pins import pin_rolls, pin_scene


def test_kilroys_dice_reach_only_his_own_areas(game):
    game.load("""
        characters:
          Kilroy:
            stats: {Influence: 2, Contacts: 2, Allies: 3}
            assets:
              Editor: {type: contact, level: 1, area: Media}
              Nurse: {type: ally, level: 1, area: Medical}
    """)
    kilroy = game["Kilroy"]
    assert "now: Media and Medical" in kilroy.does("+influence/areas Media, Medical")
    assert "allows 2 areas, not 3" in kilroy.cannot("+influence/areas Underworld")
    assert "7 dice (6 base + 1 Influence)" in kilroy.does("+influence/add Editor=rumors +1: Any?")

    kilroy.does("+note/add Allies/Fence=Level: 2%rArea of Influence: Underworld")
    game.storyteller.does("+note/approve Kilroy/Fence")
    assert "takes no Influence dice" in kilroy.cannot("+influence/add Fence=act +1: Sell it.")
    assert "6 dice" in kilroy.does("+influence/add Fence=act: Sell it.")

    game.storyteller.does("+influence/set Kilroy/Influence=3")
    kilroy.does("+influence/areas Underworld")
    assert "8 dice (6 base + 2 Influence)" in kilroy.does("+influence/edit 2=+2")


def test_moe_has_the_power_cut(game):
    game.load(
        "characters: {Moe: {stats: {Influence: 3, Wits: 3, Security: 2}, areas: [Government]}}"
    )
    moe = game["Moe"]
    first = moe.does("+roll Wits + Security + 2 Influence in Government")
    assert "7 dice (3 Wits + 2 Security + 2 Influence)" in first
    assert "dice left: 1" in first
    assert "not one of your areas" in moe.cannot("+roll Wits + 1 Influence in High Society")
    assert "dice left: 0" in moe.does("+roll Wits + Security + 1 Influence")
    assert "0 dice of Influence to spend" in moe.cannot("+roll Wits + Security + 1 Influence")


def test_the_heist_on_brokered_dice(game, monkeypatch):
    game.load("""
        characters:
          Pia:
            stats: {Influence: 2, Charisma: 3, Power Brokering: 2}
            areas: [Occult, Transportation]
            assets:
              Yegg: {type: ally, level: 1, area: Underworld}
              Seer: {type: ally, level: 2, area: Occult}
    """)
    pia = game["Pia"]
    pin_rolls(monkeypatch, 5, 2, 2, 2, 2)
    rolled = pia.does("+influence/broker 2 Underworld")
    assert "5 dice (3 Charisma + 2 Power Brokering)" in rolled
    assert "at difficulty 5: 1 success" in rolled

    assert "has 0 left" in pia.cannot("+influence/add Seer=act +1: Read the cards.")
    assert "0 dice" in pia.cannot("+influence/use 1 Transportation")
    assert "7 dice" in pia.does("+influence/add Yegg=act +1: Open the vault.")
    assert "in Underworld, and have 0 left" in pia.does("+influence/use 1")

    game.play_cycle()
    pia.does("+influence/remove 1")
    assert "takes no Influence dice" in pia.cannot("+influence/add Yegg=act +1: Again.")
    assert "8 dice" in pia.does("+influence/add Seer=act +2: Read the cards.")


def test_resources_four_hires_one_level_two_ally(game):
    game.load("characters: {Rex: {stats: {Influence: 1, Resources: 4}, areas: [Religion]}}")
    rex = game["Rex"]
    assert "own areas: Religion" in rex.cannot("+influence/hire Deacon=ally 2, Legal")
    assert "0 areas of expertise" in rex.cannot("+influence/hire Deacon=ally 2, Religion, Rites")
    assert "costs too much" in rex.cannot("+influence/hire Deacon=ally 3, Religion")
    assert "level 2 ally in Religion" in rex.does("+influence/hire Deacon=ally 2, Religion")
    assert "Already hired: Deacon" in rex.cannot("+influence/hire Eyes=spy 1")

    rex.does("+influence/dismiss Deacon")
    game.storyteller.does("+influence/set Rex/Resources=5")
    rex.does("+influence/hire Bishop=ally 3, Religion, Rites")
    assert "8 dice (6 base + 2 Rites)" in rex.does(
        "+influence/add Bishop=act using Rites: Bless it."
    )


def test_oldman_and_simon_break_into_harolds_domain(game, monkeypatch):
    """By the tables Veteran Backup has 8 dice, not 9, and a margin of 3 names the intruders."""
    game.load("""
        characters:
          Harold:
            stats: {Armory: 3}
            assets: {Squad: {type: backup, level: 4}}
          Oldman: {stats: {Wits: 4, Stealth: 3, Dexterity: 2}}
          Simon: {stats: {Wits: 2, Dexterity: 4, Brawl: 4, Celerity: 2}}
        places:
          Manor: {owners: [Harold], size: 1}
    """)
    game["Harold"].does("+influence/add Squad=secure Manor lethal standing")
    game["Harold"].does("+influence/submit")
    pin_scene(
        monkeypatch,
        {
            "Oldman": [2, 3, 4, 4, 5, 5, 8],
            "Harold/Squad watch": [1, 2, 3, 3, 6, 8, 8, 10],
            "Harold/Squad fight": [1, 3, 4, 4, 5, 6, 6, 7, 9, 9, 10],
            "Simon fight": [1, 1, 1, 6, 6, 8, 9, 10, 10, 10],
        },
    )
    scene = game.storyteller.does("+domain/scene Manor=Oldman, Simon fight +2")
    assert "2 3 4 4 5 5 8 at difficulty 7: 1 success" in scene
    assert "1 2 3 3 6 8 8 10 at difficulty 6: 3 successes" in scene
    assert "1 3 4 4 5 6 6 7 9 9 10 at difficulty 6: 5 successes" in scene
    assert "1 1 1 6 6 8 9 10 10 10 at difficulty 7: 2 successes" in scene
    assert "They are stopped" in scene
    for intruder in ("Oldman", "Simon"):
        assert game[intruder].notices() == ["You take 3 lethal wounds, with no soak."]
    assert "It was Oldman and Simon" in game["Harold"].notices()[-1]


@pytest.mark.parametrize(
    ("ruling", "fate"),
    [("", "Kenny is out of action"), (", difficulty 6", "Kenny is gone for good")],
)
def test_kenny_dies_only_at_the_examples_difficulty(game, ruling, fate):
    """The example rolls 9 dice, which takes Armory 2, and at 6 where its rule says 7."""
    game.load("""
        characters:
          Suzie:
            stats: {Armory: 2}
            knows: [Kilroy/Kenny]
            assets: {Bikers: {type: backup, level: 3}}
          Kilroy:
            assets: {Kenny: {type: ally, level: 4, area: Underworld, expertise: [Gangs, Assault]}}
    """)
    assert "9 dice (7 base + 2 Armory)" in game["Suzie"].does("+influence/add Bikers=attack Kenny")
    game["Suzie"].does("+influence/submit")
    game.storyteller.does(f"+cycle/rule Suzie/1=target expertise Assault{ruling}")
    game.play_cycle(
        Suzie_Bikers=[2, 3, 4, 6, 6, 7, 7, 8, 8], Kilroy_Kenny=[1, 1, 1, 4, 7, 8, 8, 10]
    )
    assert fate in game["Kilroy"].does("+influence/report")


def test_manny_and_suzy_are_each_costed_on_their_own_level(game):
    game.load("characters: {Val: {stats: {Retainers: 2}}}")
    val = game["Val"]

    def set_level(name, level, switch="edit"):
        title = f"Retainers/{name}" if switch == "add" else name
        val.does(f"+note/{switch} {title}=Level: {level}%rStats: Wits 2")
        game.storyteller.does(f"+note/approve Val/{name}")
        return val.does(f"+assets {name}")

    for name in ("Manny", "Suzy"):
        assert "3 XP in all Next level: 3 XP" in set_level(name, 1, "add")
    game.storyteller.does("+influence/set Val/Retainers=10")
    assert "6 XP in all" in set_level("Manny", 2)
    set_level("Suzy", 5)
    assert "21 XP in all Next level: 12 XP" in set_level("Manny", 4)
    assert "33 XP in all" in set_level("Manny", 5)
    assert "needs Retainers 11" in val.does("+note/add Retainers/Otto=Level: 1%rStats: Wits 2")


def test_the_tremere_ally(game):
    """The chart gives a third area, where the example stops at two."""
    game.load("""
        characters:
          Ida:
            stats: {Influence: 1, Allies: 5, Supernatural Asset: 3, Powerful Ally: 5}
            areas: [Media]
    """)
    ida = game["Ida"]
    note = (
        "Level: 5%rMerits: Supernatural Asset, Powerful Ally 5%rAreas: Occult, Academic{}%r"
        "Expertise: Cults, Folklore, Mythology, Research, Records, Sciences{}"
    )
    written = ida.does(f"+note/add Allies/Regent={note.format(', Legal, Media', ', Teaching')}")
    assert "works in 3 areas, not 4" in written
    assert "has 6 areas of expertise, not 7" in written
    ida.does(f"+note/edit Regent={note.format(', Legal', '')}")
    game.storyteller.does("+note/approve Ida/Regent")

    shown = ida.does("+assets Regent")
    assert "10 dice (6 base + 2 Supernatural Asset + 2 Powerful Ally)" in shown
    assert "act, uncover, cripple, gather or rumors" in shown
    assert "12 dice" in ida.does("+influence/add Regent=gather using Cults: Who leads them?")
    assert "10s doubled" in ida.does("+influence/odds 1")
    assert "takes no Influence dice" in ida.cannot("+influence/edit 1=+1")
