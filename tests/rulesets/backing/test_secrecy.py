from influence.characters import services as characters
from influence.core.actor import Role
from tests.ledger import question, settle
from tests.ledger.worlds import assert_alike, every_line
from tests.sample import screens

WORLD = """
rules: {rulesets: [backing]}
characters:
  Ann: {stats: {Manipulation: 3, Bureaucracy: 2}}
  Bob: {stats: {Manipulation: 4, Bureaucracy: 4}}
state:
  backing:
    records:
      standing:
      - {character: Ann, organisation: Guild, backing: 3}
"""
ASK = "+influence/add requisition"


def test_a_player_cannot_tell_what_others_ask_of_whom(game):
    ann, bob, staff = game["Ann"], game["Bob"], game.staff
    things = ["Cabal/Artifact 1", "Cab/Manse 1", "Cabol/Manse 1", "Legions/Command 1", "Manse 1"]
    things += ["Artifact 3", "Resources 2", "Mentor:Occult 1", "1", "2", "Bob/1", "Bob"]

    def play(eventful):
        game.load(WORLD)
        if eventful:
            staff.does("+influence/staff organisation Cabal")
            staff.does("+influence/staff rarity Cabal/Artifact common")
            for where in ("Cabal", "Guild"):
                staff.does(f"+influence/staff rate Bob/{where} 5")
            for what in ("Cabal/Artifact 5", "Guild/Artifact 4", "Guild/Mentor:Occult 1"):
                bob.does(f"{ASK} {what}: To be rid of Ann.")
            settle(staff, "Cabal/Artifact", "A black knife.")
            bob.does("+influence/add lost 1: In her back.")
        ann.does(f"{ASK} Artifact 1: A lamp.")
        ann.does(f"{ASK} Artifact 3: A ship.")
        lines = [*every_line(things), "+influence Bob"]
        yield screens(ann, lines)
        game.wait(days=15)
        game.tick()
        yield screens(ann, lines)

    last = assert_alike(game, play)
    assert "Loan 1: Guild/Artifact 1" in last["+influence"]


def test_a_storyteller_sees_no_question_about_their_own_character(game):
    sam, ann, _ = game.join("Sam", Role.STAFF, account=900), game["Ann"], game["Bob"]
    characters.remember_role(ann.character.pk, Role.STAFF, 900)
    names = ["Guild", "Ann/Guild 5", "Ann/1", "Bob/Guild 2"]

    def play(eventful):
        game.load(WORLD)
        if eventful:
            ann.does(f"{ASK} Manse 1: A roof.")
            ann.does(f"{ASK} Artifact 1: A lamp.")
            assert "2 questions" in game.staff.does("+cycle/queue")
        lines = [*every_line(names, for_staff=True), "+influence Ann"]
        yield screens(sam, lines)

    assert "your own character" in assert_alike(game, play)["+influence/staff rate Ann/Guild 5"]


def test_a_storyteller_sets_no_rarity_where_their_own_character_is_backed(game):
    game.load(WORLD)
    sam, staff = game.join("Sam", Role.STORYTELLER, account=900), game.staff
    characters.remember_role(game["Ann"].character.pk, Role.PLAYER, 900)
    assert "your own character" in sam.cannot("+influence/staff rarity Guild/Artifact common")
    sam.does("+influence/staff rarity Legions/Artifact common")
    for where in ("Guild", "Legions"):
        staff.does(f"+influence/staff rate Bob/{where} 3")
        game["Bob"].does(f"{ASK} {where}/Manse 1")
    assert "in Guild" not in sam.does("+cycle/queue")
    tag = question(sam, "in Legions")
    staff.does("+influence/staff rate Ann/Legions 1")
    assert "No question" in sam.cannot(f"+cycle/answer {tag}=common")


def test_the_owner_sets_a_rarity_where_every_storyteller_is_backed(game):
    game.load(WORLD)
    owner, ruling = game.staff, "+influence/staff rarity Guild/Artifact rare"
    owner.is_owner = True
    game.storyteller.does("+influence/staff rate Staff/Guild 1")
    assert "your own character" in owner.cannot(ruling)
    owner.does("+influence/staff rate Storyteller/Guild 1")
    assert "your own character" in game.storyteller.cannot(ruling)
    assert "rare from now on" in owner.does(ruling)
