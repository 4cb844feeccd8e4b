"""The two-world test of test_secrecy.py, for a stranger to a project, a rival and a partner."""

import pytest
import yaml

from influence.core.actor import Role
from tests.game import START
from tests.sample import every_switch, label, screens
from tests.test_secrecy import in_both_worlds, sam_who_plays_ann, the_same_luck

__all__ = ["the_same_luck"]

ALLY, SPY = {"type": "ally", "level": 1, "area": "Media"}, {"type": "spy", "level": 1}
ARGUMENTS = ["", "Coup", "Bob", "Bob/Pal", "Coup=1", "Bob/Coup=Cat"]
OURS = {"partners", "lend", "accept", "decline", "share", "allow", "disallow", "settle"}
ALWAYS = ["+influence", "+influence/report", "+influence/verify", "+influence/form", "+assets"]
ALWAYS += ["+influence/targets", "+influence/dossier", "+influence/add Pal=act", "+myjobs/all"]
DESK = [f"+cycle/{each}" for each in ("queue", "view", "conflicts", "log", "plot Coup", "view Bob")]


def lines(role):
    ours = [(c, s) for c, s in every_switch() if c.name == "+project" or s.names[0] in OURS]
    typed = [f"{label(c, s)} {each}" for c, s in ours if s.role <= role for each in ARGUMENTS]
    return [*typed, *ALWAYS, *(DESK if role else ())]


def world(part, *, eventful):
    """Ann's part is the same in both. All that Bob and Cat do besides is in only one."""
    coup = {"needs": 30, "text": "Take the city."}
    bob = {"assets": {"Pal": dict(ALLY), "Gus": dict(SPY)}, "projects": {"Coup": coup}}
    people = {"Ann": {"assets": {"Hal": ALLY}}, "Bob": bob, "Cat": {"assets": {"Eli": dict(ALLY)}}}
    hers, his, cats = [{"asset": "Hal", "action": "act"}], [{"asset": "Pal", "action": "act"}], []
    if part == "rival":
        coup["rivals"], hers[0]["against"] = ["Ann"], "Bob/Coup"
    elif part == "partner":
        coup |= {"partners": ["Ann"], "veiled": True, "progress": 1}
        hers[0]["toward"] = "Bob/Coup"
    elif part == "lender":
        hers[0] |= {"helps": "Bob", "ruling": "allow"}
        his[0]["helped_by"] = ["Ann"]
    elif part == "sharer":
        bob["assets"]["Gus"]["shared_with"] = ["Ann"]
        his.append({"asset": "Gus", "action": "counterintel"})
    if eventful:
        coup["partners"] = [*coup.get("partners", ()), "Cat"]
        coup["rivals"] = [*coup.get("rivals", ()), "Cat"]
        coup |= {"needs": 40, "progress": 2}
        his[0] |= {"toward": "Coup", "target": "Cat", "text": "A secret."}
        cats.append({"asset": "Eli", "action": "act", "against": "Bob/Coup"})
        bob["assets"]["Pal"]["shared_with"] = ["Cat"]
        if part == "sharer":
            bob["assets"]["Gus"]["shared_with"].append("Cat")
            cats.append({"asset": "Bob/Gus", "action": "surveil", "target": "Bob"})
            his.pop()
    elif part not in ("rival", "partner"):
        del bob["projects"]
    return yaml.dump({"characters": people, "orders": {"Ann": hers, "Bob": his, "Cat": cats}})


def stages(game, reader, typed, text):
    game.now = START
    game.load(text)
    game.pin(Ann_Hal=[9, 2, 2, 2, 2, 2], Bob_Pal=[9, 9, 2, 2, 2, 2], Cat_Eli=[9, 2, 2, 2, 2, 2])
    seen = [screens(reader, typed)]
    game.staff.does("+cycle/resolve/publish now anyway")
    return [*seen, screens(reader, typed)]


@pytest.mark.parametrize("part", ["rival", "partner", "lender", "sharer"])
def test_a_player_learns_only_their_own_part(game, part):
    """A lender and a sharer are also strangers to the project, which only one world has."""
    ann, typed = game["Ann"], lines(Role.PLAYER)
    game["Bob"], game["Cat"]
    seen = in_both_worlds(lambda eventful: stages(game, ann, typed, world(part, eventful=eventful)))
    assert "Success" in seen[1]["+influence/report"]
    assert ("Coup" in seen[1]["+project "]) == (part in ("rival", "partner"))


def test_a_storyteller_learns_nothing_of_a_project_that_names_their_character(game):
    sam = sam_who_plays_ann(game)
    typed = lines(Role.STAFF)

    def play(eventful):
        bob = {"assets": {"Pal": ALLY}}
        plot = {"projects": {"Coup": {"needs": 1, "text": "Ruin Ann.", "partners": ["Cat"]}}}
        people = {"Ann": {"stats": {"Wits": 1}}, "Bob": bob | plot if eventful else bob, "Cat": {}}
        orders = {"Bob": [{"asset": "Pal", "action": "act", "toward": "Coup"}] * eventful}
        return stages(game, sam, typed, yaml.dump({"characters": people, "orders": orders}))

    in_both_worlds(play)


def test_a_storyteller_cannot_find_a_project_by_starting_one_of_its_name(game):
    sam = sam_who_plays_ann(game)

    def play(eventful):
        bob = {"projects": {"Coup": {"needs": 9, "progress": 4, "text": "Ruin Ann."}}}
        people = {"Ann": {"stats": {"Wits": 1}}, "Bob": bob if eventful else {}}
        game.load(yaml.dump({"characters": people}))
        seen = [sam.does("+project/start Bob/coup=3"), sam.does("+project Bob/Coup")]
        assert ("4 of 9" in game["Bob"].does("+project")) == eventful
        return [dict(enumerate(seen))]

    in_both_worlds(play)
