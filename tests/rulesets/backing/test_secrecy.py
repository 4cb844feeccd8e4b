from influence.actor import Role
from influence.characters import services as characters
from tests.ledger import settle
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
        # Filing the rarity that their own request waits on is refused, as it should be.
        yield screens(sam, [line for line in lines if "Guild/Manse" not in line])

    assert "your own character" in assert_alike(game, play)["+influence/staff rate Ann/Guild 5"]
