import pytest

from tests.ledger import latest, question, settle


@pytest.fixture
def backed(game):
    def backed(organisation, backing, history=0):
        game.load(f"""
            rules: {{rulesets: [backing]}}
            characters:
              Ann: {{stats: {{Manipulation: 3, Bureaucracy: 2}}}}
            state:
              backing:
                records:
                  standing:
                  - {{character: Ann, organisation: {organisation},
                      backing: {backing}, history: {history}}}
        """)
        return game["Ann"]

    return backed


def ask(person, what):
    return person.does(f"+influence/add requisition {what}: For the mission.")


def test_backing_four_has_its_limits_successes_and_decay(game, backed):
    ann = backed("Guild", 4, history=9)
    assert "Guild 4 9 5 / 4 / 2" in ann.does("+influence")
    assert "+ 4 successes, to reach 10" in ann.does("+influence/odds requisition Resources 1")
    game.wait(days=7)
    assert "Guild 4 5 " in ann.does("+influence")


@pytest.mark.parametrize(
    ("what", "rarity"),
    [
        ("Guild/Resources", "1 for common"),
        ("Guild/Artifact", "2 for uncommon"),
        ("guild/connections:immaculate order", "3 for rare"),
        ("Legions/Command", "1 for common"),
        ("the Legions/Connections (House Cathak)", "2 for uncommon"),
        ("Legions/Mentor:Socialize", "3 for rare"),
    ],
)
def test_the_rarities_in_the_rules(backed, what, rarity):
    assert f"1 x {rarity}" in ask(
        backed("Legions" if "Legions" in what else "Guild", 4), f"{what} 1"
    )


def test_backing_alone_can_be_enough(game, backed):
    game.script()
    reply = ask(backed("Guild", 3), "Guild/Resources 3")
    assert "Difficulty: 3" in reply
    assert "Not needed: Backing 3 is enough by itself. Result: Granted. History: 1" in reply


@pytest.mark.parametrize(
    ("where", "backing", "history", "what", "faces", "expected"),
    [
        ("Guild", 3, 1, "Artifact 3", [10, 8, 7, 4, 1], ("7 (", "4 + 3", "Granted", "4 with")),
        ("Guild", 3, 1, "Artifact 3", [9, 7, 5, 3, 1], ("7 (", "2 + 3", "Refused", "2 with")),
        (
            "Legions",
            4,
            2,
            "Mentor:Socialize 2",
            [10, 10, 3, 2, 1],
            ("8 (", "4 + 4", "Granted", "6 with"),
        ),
        (
            "Legions",
            4,
            2,
            "Mentor:Socialize 2",
            [6, 5, 3, 2, 1],
            ("8 (", "0 + 4", "Refused", "4 with"),
        ),
    ],
)
def test_rolled_requests(game, backed, where, backing, history, what, faces, expected):
    ann = backed(where, backing, history)
    game.script(faces)
    reply = ask(ann, what)
    difficulty, total, result, after = expected
    for part in (
        f"Difficulty: {difficulty}",
        f"{total} Backing",
        f"Result: {result}",
        f"History: {after}",
    ):
        assert part in reply


def test_over_the_limit_is_no_attempt(game, backed):
    ann = backed("Legions", 4, 2)
    game.script()
    assert "Ask for 2 or fewer" in ann.cannot("+influence/add requisition Mentor:Socialize 3")
    assert "Legions 4 2 " in ann.does("+influence")


def test_a_loss_adds_its_dots_and_three_weeks_wear_it_away(game, backed):
    ann = backed("Guild", 3, 1)
    game.script([10] * 5)
    ask(ann, "Artifact 3")
    assert "History: 7 with Guild (was 4)" in ann.does("+influence/add lost 1: Overboard.")
    for history in (4, 1, 0):
        game.wait(days=7)
        assert f"Guild 3 {history} " in ann.does("+influence")
    assert "has lost Guild/Artifact 3. Overboard." in " ".join(game.staff.notices())


def test_a_refusal_closes_that_background_for_the_week(game, backed):
    ann = backed("Guild", 2, 3)
    game.script([7, 5, 4, 2, 2], [7, 2, 2, 2, 2])
    assert "History: 3 with Guild (was 3)" in ask(ann, "Resources 2")
    assert "Ask again next week" in ann.cannot("+influence/add requisition Resources 1")
    game.wait(days=7)
    assert "Difficulty: 3 (2 x 1 for common + 1 history)" in ask(ann, "Resources 2")


def test_a_rarity_is_asked_once_and_remembered(game, backed):
    ann, bob = backed("Guild", 4), game["Bob"]
    game.staff.does("+influence/staff rate Bob/Guild 1")
    assert "waits for a storyteller" in ask(ann, "Manse 1")
    ask(bob, "Manse 1")
    assert "1 question" in game.staff.does("+cycle/queue")
    assert "Choose common, uncommon or rare" in game.staff.cannot(
        f"+cycle/answer {question(game.staff)}=no"
    )
    settle(game.staff, "How rare", "rare")
    assert "Granted" in latest(ann)
    assert "It takes more Backing" in latest(bob)
    assert "1 x 3 for rare" in ask(ann, "manses 1")


def test_a_loan_is_described_reminded_of_and_returned(game, backed):
    ann = backed("Legions", 5)
    ask(ann, "Command 2")
    settle(game.storyteller, "What arrives", "Forty spears.")
    assert "Forty spears." in latest(ann)
    game.wait(days=14)
    game.tick()
    assert "Due back: Legions/Command 2" in ann.notices()[-1]
    ann.does("+influence/add return 1")
    assert "has no loan 1" in ann.cannot("+influence/add lost 1")


def test_what_is_used_up_cannot_be_lost(backed):
    ann = backed("Guild", 5)
    ask(ann, "Resources 1")
    assert "None is out" in ann.cannot("+influence/add lost 1")


def test_with_no_backing_history_is_frozen_and_loans_are_flagged(game, backed):
    ann = backed("Legions", 5)
    ask(ann, "Command 4")
    assert "still hold its loans: 1" in game.staff.does("+influence/staff rate Ann/Legions 0")
    game.wait(days=7)
    assert "Legions 0 2 none" in ann.does("+influence")
    assert "no Backing in" in ann.cannot("+influence/add requisition Legions/Command 1")


def test_a_storyteller_changes_one_roll(game, backed):
    ann = backed("Guild", 1, 5)
    game.staff.does("+influence/staff circumstance Ann/Guild +2: Bureaucracy")
    assert "4 dice (2 Bureaucracy + 2 storyteller)" in ask(ann, "Resources 1")
    assert "5 dice" in ask(ann, "Artifact 1")


def test_a_secret_organisation_and_a_made_up_one_answer_alike(game, backed):
    ann = backed("Guild", 3)
    before = ann.cannot("+influence/add requisition Cabal/Resources 1")
    game.staff.does("+influence/staff organisation Cabal")
    assert ann.cannot("+influence/add requisition Cabal/Resources 1") == before


def test_other_storytellers_hear_of_loans_left_with_no_backing(game, backed):
    ask(backed("Legions", 5), "Command 4")
    game.staff.does("+influence/staff rate Ann/The Legions 0")
    assert "Ann has left Legions with its loans: 1" in game.storyteller.notices()[-1]


def test_only_a_loan_that_the_rules_do_not_describe_goes_to_a_storyteller(game, backed):
    ann = backed("Legions", 5)
    game.house_rules("rulesets: {backing: {backgrounds: {Command: {dots: [A squad]}}}}")
    game.staff.does("+influence/staff rarity Legions/Resources common")
    assert "You get: A squad" in ask(ann, "Command 1")
    ask(ann, "Resources 1")
    assert "No questions" in game.staff.does("+cycle/queue")
    ask(ann, "Command 2")
    assert "is granted Legions/Command 2" in game.staff.does("+cycle/queue")


def test_cancel_takes_back_only_the_request_named(game, backed):
    ann = backed("Guild", 3)
    ask(ann, "Manse 1")
    ask(ann, "Followers 2")
    assert "no request for" in ann.cannot("+influence/add cancel Mentor")
    assert ann.does("+influence/add cancel manse") == "Taken back: Guild/Manse 1."
    assert "Waiting for a storyteller: Guild/Followers 2" in ann.does("+influence")
    assert "1 question" in game.staff.does("+cycle/queue")


def test_a_request_for_a_background_since_removed_is_not_rolled(game, backed):
    ann = backed("Guild", 3)
    ask(ann, "Manse 1")
    game.house_rules("rulesets: {backing: {backgrounds: {Manse: }}}")
    settle(game.staff, "How rare", "common")
    assert "Manse can no longer be requisitioned" in latest(ann)


def test_a_storyteller_makes_another_background_available(game, backed):
    ann = backed("Guild", 3)
    refusal = ann.cannot("+influence/add requisition Familiar 1")
    assert "are Artifact, Command, Connections, Followers, Manse, Mentor and Resources." in refusal
    assert "is used up" in game.staff.does("+influence/staff background Familiar")
    assert "Familiar can be" in game.staff.does("+influence/staff background familiar loan")
    ask(ann, "Familiars 1")
    settle(game.staff, "How rare is Familiar", "common")
    assert "Loan 1: Guild/Familiar 1" in ann.does("+influence")


@pytest.mark.parametrize(
    ("name", "fault"), [("manse", "house rules already"), ("A/B", "a slash"), ("loan", "The name")]
)
def test_a_background_needs_a_name_of_its_own(game, backed, name, fault):
    backed("Guild", 3)
    assert fault in game.staff.cannot(f"+influence/staff background {name}")


@pytest.mark.parametrize(("what", "of"), [("Mentor", "trait"), ("Connections", "group")])
def test_training_and_connections_must_say_of_what(backed, what, of):
    refusal = backed("Legions", 4).cannot(f"+influence/add requisition {what} 1: Socialize.")
    assert f"Say which {of}, as in {what}:<{of}>" in refusal


def test_a_storyteller_can_call_for_a_different_roll(game, backed):
    ann = backed("Guild", 1, 5)
    game.staff.does("+influence/staff circumstance Ann/Guild +1: Charisma + Socialize")
    assert "(0 Charisma + 0 Socialize + 1 storyteller)" in ask(ann, "Resources 1")


def test_a_qualified_thing_is_as_rare_as_its_background(game, backed):
    ann = backed("Guild", 4)
    assert "1 x 1 for common" in ask(ann, "Guild/Resources:a horse 1")
    ask(ann, "Manse:by the river 1")
    game.staff.does("+influence/staff rarity Guild/Manse common")
    assert "Result: Granted" in latest(ann)
    assert "How rare" not in game.staff.does("+cycle/queue")


def test_a_second_waiting_request_does_not_replace_the_first(game, backed):
    ann = backed("Guild", 4)
    ask(ann, "Manse 1")
    ann.cannot("+influence/add requisition Manse 2: Another.")
    assert "Guild/Manse 1" in ann.does("+influence")


def test_a_request_with_no_dice_to_roll_costs_nothing(game, backed):
    ann = backed("Guild", 2)
    game.staff.does("+influence/set Ann=Manipulation 0, Bureaucracy 0")
    before = ann.does("+influence")
    ann.cannot("+influence/add requisition Artifact 2: A sword.")
    assert ann.does("+influence") == before
    assert "Granted" in ask(ann, "Resources 2")


def test_a_storyteller_lifts_a_refusal(game, backed):
    ann = backed("Guild", 2)
    game.script([2] * 5, [10] * 5)
    ask(ann, "Artifact 2")
    ann.cannot("+influence/add requisition Artifact 2: Again.")
    game.staff.does("+influence/staff pardon Ann/Guild")
    assert "Granted" in ask(ann, "Artifact 2")


def test_a_misspelt_organisation_is_listed_and_removed(game, backed):
    backed("Guild", 2)
    for line in ("organisation Huose Ledaal", "background Famliar", "rate Ann/Huose 1"):
        game.staff.does(f"+influence/staff {line}")
    assert "Huose Ledaal" in game.staff.does("+influence/staff overview")
    game.staff.cannot("+influence/staff remove Huose")
    for line in ("rate Ann/Huose 0", "remove Huose", "remove Famliar"):
        game.staff.does(f"+influence/staff {line}")
    listing = game.staff.does("+influence/staff overview")
    assert "Huose" not in listing and "Famliar" not in listing


def test_the_makes_no_second_organisation(game, backed):
    backed("Guild", 2)
    game.staff.cannot("+influence/staff organisation The Guild")
    game.staff.does("+influence/staff organisation The Heptagram")
    game.staff.cannot("+influence/staff organisation Heptagram")
    for name in ("the heptagram", "Heptagram"):
        assert "The Heptagram" in game.staff.does(f"+influence/staff rate Ann/{name}=1")


def test_a_trait_that_only_v20_reads_is_pointed_out_and_opens_nothing(game, backed):
    ann = backed("Guild", 2)
    assert "do not read Influence" in game.staff.does("+influence/set Ann=influence 3, wits 0")
    assert "+influence/areas" not in " ".join(ann.notices())
