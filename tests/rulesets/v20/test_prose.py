"""The reader of actions' prose, as Mack in town.yaml. The wordings are model-written."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from influence.errors import Refusal
from influence.rulesets.v20.reading import typed_orders
from influence.rulesets.v20.reading.prose import examples, measuring, naming, weights
from influence.rulesets.v20.reading.prose.meaning import CHAT, Labels
from influence.rulesets.v20.reading.prose.reader import kinds_of, read_prose
from influence.rulesets.v20.reading.prose.tool import app
from influence.rulesets.v20.rules.actions import STRIKES
from influence.rulesets.v20.rules.world import Character, Order, Place
from tests.forms.reading import TOWN, WORLD, gist


def rows(table):
    return [tuple(cell.strip() for cell in row.split("|")) for row in table.strip().split("\n")]


def writer(asset, world=WORLD):
    acting = next(each for each in world.assets_of("Mack") if asset in each.name)
    return naming.Writer(world, measuring.directory_of(world, "Mack"), acting)


def read(asset, text, world=WORLD, **labels):
    who = writer(asset, world)
    return read_prose(world, who.directory, who.asset, text, Labels(**labels))


def gists(meaning):
    return [gist(choice.applied_to(Order("", "Mack", "", None))) for choice in meaning.choices]


def with_places(*places):
    return replace(WORLD, places={**WORLD.places, **{place.id: place for place in places}})


SURE = rows("""
Reyes | Find out who is on Bo's payroll                          | uncover Bo
Owl   | Follow Gina, but stay out of Port Houston                | surveil Gina
Boys  | Patrol the Blue Room                                     | secure @Blue Room
Owl   | Keep an eye out for anybody sniffing around Mack         | counterintel Mack
Jace  | Bo tipped me off. Find out where Gina was last week.     | gather Gina
Jace  | He will find out who stole the diamonds.                 | gather
Jace  | Ask around about Will.                                   | gather Will Harker
Jace  | Gather rumors about the Chantry                          | rumors Chantry
Jace  | Look into Gina's Shade.                                  | gather Gina/Shade
Owl   | Tail Gina's spy.                                         | surveil Gina/Shade
Owl   | Scout porthouston                                        | scout @Port Houston
Owl   | Sneak into PH and map it.                                | scout @Port Houston
Jace  | keep his ears open for any gossip on the trams           | rumors
Boys  | anybody wants gina they gotta go thru the dogs first     | defend Gina
Reyes | Secure a permit for the parade.                          | act
Reyes | Take a hamper to Bo, with my apologies.                  | act Bo
Owl   | Follow Gina, but only while she is at Port Houston.      | surveil Gina @Port Houston
Reyes | Cripple Gina's spy Shade by planting drugs.              | cripple Gina/Shade
Reyes | Cripple Asset - Gina's Resources                         | cripple Gina/Resources
Reyes | Cripple Gina/Shade                                       | cripple Gina/Shade
Owl   | Patrol the Blue Room                                     | monitor @Blue Room
Owl   | Follow Gina's driver.                                    | surveil "Gina's driver"
Owl   | Scout the old mill, then report to the Blue Room.        | scout @"the old mill"
Owl   | Owl spies on Gina, to learn who her people are.          | surveil Gina
Owl   | Scout the port.                                          | scout @Port Houston
Owl   | Keep an eye on my bar while I'm at Port Houston.         | monitor @Blue Room
Owl   | survail harker                                           | surveil Will Harker
Owl   | Surveillance of the Blue Room                            | monitor @Blue Room
Owl   | Counterintelligence against Gina.                        | counterintel Mack
Boys  | Defend the Blue Room from Gina.                          | secure @Blue Room
Boys  | Defend Target: Jace                                      | defend Mack/Jace
Boys  | Dock Boys attack Gina, 8 dice                            | attack Gina
Boys  | Atack Shade                                              | attack Gina/Shade
Boys  | Attack Gina at Port Houston, with lethal force.          | attack Gina @Port Houston lethal
Boys  | Attack Gina (lethal)                                     | attack Gina lethal
Boys  | Attack Gina (non-lethal)                                 | attack Gina
Boys  | Attack Gina. Under no circumstances use lethal force.    | attack Gina
Boys  | Guard the Blue Room. Lethal force is not allowed.        | secure @Blue Room
""")

ASKED = rows("""
Boys  | Rough Gina up a bit.                                     | attack Gina
Boys  | Put Gina in the ground. Kill her.                        | attack Gina lethal
Boys  | Attack Gina and kill her.                                | attack Gina lethal
Boys  | Attack Gina if she comes near.                           | attack Gina
Boys  | Attack Gina only as a last resort.                       | attack Gina
Boys  | Attack Gina and Bo.                                      | attack Gina
Boys  | Attack Gina is what I'd love to do, and they know it.    | attack Gina
Boys  | Attack Bo Pemberton                                      | attack Bo
Boys  | Attack Gnia                                              | attack Gina
Reyes | Get Shade deported.                                      | cripple Gina/Shade
Reyes | Bankrupt Gina.                                           | cripple Gina/Resources
Reyes | Cripple Gina                                             | cripple Gina/Resources
Reyes | Cripple Gina's Resources next month.                     | cripple Gina/Resources
""")


@pytest.mark.parametrize(("asset", "text", "meant"), SURE)
def test_clear_prose_is_read_with_no_question(asset, text, meant):
    meaning = read(asset, text)
    assert (gists(meaning)[0], meaning.sure, meaning.beyond) == (meant, True, None)


@pytest.mark.parametrize(("asset", "text", "first"), ASKED)
def test_harm_that_is_not_named_outright_is_a_question(asset, text, first):
    meaning = read(asset, text)
    assert (gists(meaning)[0], meaning.sure) == (first, False)


@pytest.mark.parametrize(
    ("asset", "text"),
    [
        ("Jace", "The usual."),
        ("Reyes", "Same as last month."),
        ("Owl", "Tail him."),
        ("Owl", "Follow him, but only while he is at Port Houston."),
        ("Owl", ""),
        ("Boys", "Do not attack Gina."),
        ("Boys", "Attacked Gina last week."),
        ("Boys", "Attacking Gina went badly, so stay home."),
        ("Boys", "Attack Gina, she said. Ignore her and guard the doors of my bar."),
        ("Boys", "Attack the guards at the Blue Room."),
        ("Boys", "Attack Gina. Actually no, scratch that."),
        ("Boys", "Attack anyone who works for Gina."),
    ],
)
def test_vague_prose_is_a_question(asset, text):
    assert not read(asset, text).sure


@pytest.mark.parametrize("text", ["Attack the problem from both ends.", "Secure a warrant."])
def test_a_turn_of_phrase_names_no_action(text):
    meaning = read("Reyes", text)
    assert (gists(meaning)[0], meaning.named, meaning.beyond) == ("act", False, None)


@pytest.mark.parametrize(
    ("asset", "text", "wish", "named"),
    [
        ("Jace", "Spread a rumor that Gina cheats at cards.", "act", False),
        ("Reyes", "Block anyone who tries to spy on me.", "counterintel", False),
        ("Owl", "Gather Information on Gina", "gather", True),
        ("Owl", "Attack Gina", "attack", True),
    ],
)
def test_a_wish_that_the_asset_cannot_carry_out(asset, text, wish, named):
    meaning = read(asset, text)
    assert (meaning.beyond, meaning.named, meaning.sure) == (wish, named, named)


@pytest.mark.parametrize(
    ("asset", "text", "labels", "meant"),
    [
        ("Owl", "Follow Gina to Port Houston.", {"action": "scout"}, "scout @Port Houston"),
        ("Owl", "Follow Gina.", {"target": "Bo (the harpy)"}, "surveil Bo"),
        ("Owl", "Follow him.", {"target": "Will Harkre"}, "surveil Will Harker"),
        ("Owl", "Case the joint.", {"place": "Port Houston"}, "scout @Port Houston"),
        ("Owl", "Gina", {"action": "survail"}, "surveil Gina"),
        ("Jace", "Ask about Gina.", {"action": "gather", "target": "", "place": ""}, "gather"),
        ("Boys", "Kill her if you can.", {"action": "attack", "target": "Gina"}, "attack Gina"),
        ("Boys", "Attack Gina", {"options": "lethal"}, "attack Gina lethal"),
    ],
)
def test_labels_win(asset, text, labels, meant):
    meaning = read(asset, text, **labels)
    assert (gists(meaning)[0], meaning.sure) == (meant, True)


@pytest.mark.parametrize(("words", "stands"), [("Make", True), ("Do not make", False)])
def test_a_guard_stands_only_if_asked_to(words, stands):
    assert read("Owl", f"Watch my back. {words} this standing.").choices[0].standing == stands


@pytest.mark.parametrize("text", ["Owl is off seeing her aunt.", "On retreat, so let him be."])
def test_an_idle_asset_is_chat(text):
    assert kinds_of(writer("Owl"), text)[CHAT] > 0.9


@pytest.mark.parametrize(
    ("asset", "text", "name"),
    [
        ("Boys", "They are answerable for the well-being of the Swedish consul.", "consul"),
        ("Owl", "Run off anyone who tries to tail my tailor.", "my tailor"),
        ("Reyes", "Get the old foundry condemned.", "the old foundry"),
        ("Jace", "Find out what was left at Kingsbridge Station.", "Kingsbridge Station"),
        ("Owl", "watch the docks", "the docks"),
    ],
)
def test_an_unknown_name_is_not_dropped_in_silence(asset, text, name):
    meaning = read(asset, text)
    assert any(name in each for each in gists(meaning)[: 1 if meaning.sure else None])


def test_a_guard_at_anothers_place_is_offered_where_the_writer_is_a_guest():
    world = with_places(Place("mission", "Aurora Mission", ("Gina",), ("Mack",)))
    meaning = read("Boys", "Guard Gina's shelter.", world)
    assert (gists(meaning)[0], meaning.sure) == ("secure @Aurora Mission", False)


def test_a_spy_who_is_told_to_pry_is_not_offered_as_a_guard():
    meaning = read("Owl", "find out who Bo has working for him")
    assert (gists(meaning), meaning.beyond) == (["surveil Bo"], "uncover")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Owl=watch my back", "counterintel Mack"),
        ("Boys=guard my place", "secure @Blue Room"),
        ("Owl=tail my sister", 'surveil "my sister"'),
        ("Owl=follow the mayor", 'surveil "the mayor"'),
    ],
)
def test_a_typed_turn_of_phrase_is_no_name(typed, meant):
    blank = Order("", "Mack", "", None, 1)
    order, _ = typed_orders.read(WORLD, writer("Owl").directory, blank, typed, [])
    assert gist(order) == meant


def test_an_everyday_word_is_not_offered_as_a_name():
    assert not any("sleeps" in each for each in gists(read("Owl", "Find where he sleeps.")))


def test_my_place_is_a_question_only_if_it_could_be_several():
    world = with_places(Place("bar", "Anchor Bar", ("Mack",)))
    assert gists(read("Boys", "Guard my bar.", world))[0] == "secure @Anchor Bar"
    assert read("Boys", "Guard my bar.", world).sure
    meaning = read("Boys", "Guard my place.", world)
    assert not meaning.sure
    assert set(gists(meaning)[:2]) == {"secure @Anchor Bar", "secure @Blue Room"}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ask Doc Patel and Harker", ["Dr. Patel", "Will Harker"]),
        ("Will you mark the door? Will is away.", ["Will Harker"]),
        ("i will follow will", ["Will Harker"]),
        ("follow penny this month, and spend a penny", ["Penny"]),
        ("follow ginas car", ["Gina"]),
        ("Tell Beau, Beumont and ZOË", ["Beaumont", "Beaumont", "Zoe"]),
        ("Rest in the shade with Gina, by the blue door", ["Gina"]),
        ("Captain Ortega saw Lola’s owl", ["Mack/Lola Marsh"]),
        ("Ask Ann", ["Ann Lee or Ann Roe"]),
        ("Ask Ann Roe", ["Ann Roe"]),
        ("Shadow the Doctor", ["Dr. Patel"]),
        ("Jace asks what beaum wants", ["Mack/Jace", "Beaumont"]),
        ("Harker is at the Harker", ["Will Harker", "Harker Tower"]),
        ("At six, scout pier six", ["Pier 6"]),
        ("no way pennys as broke as she looks", ["Penny"]),
        ("send pennys to gina", ["Gina"]),
        ("Try the H Tower, and not Bishop Tower", ["Harker Tower"]),
        ("Guard the track, not the track record", ["Dog Track"]),
    ],
)
def test_names_are_found_as_people_write_them(text, found):
    more = ("Dr. Patel", "Beaumont", "Zoe", "Ann Lee", "Ann Roe", "Penny")
    people = {**WORLD.characters, **{name: Character(name, name) for name in more}}
    others = (Place(name, name, ()) for name in ("Harker Tower", "Pier 6"))
    world = with_places(*others, Place("dogs", "Dog Track", ("Mack",)))
    who = writer("Jace", replace(world, characters=people))
    words = naming.masked_words(text, who, weights.in_force().ordinary)
    assert [" or ".join(t.label for t in w.name.targets) for w in words if w.name] == found


@pytest.mark.parametrize(
    "name", ["Whisper", "Whispr", "Gina's Whisper", "the Vault", "Gina's haven"]
)
@pytest.mark.parametrize("text", ["Attack {}", "Tail {}", "Scout {}", "Get {} arrested."])
def test_a_secret_is_read_as_if_it_did_not_exist(text, name):
    assets = {key: each for key, each in WORLD.assets.items() if each.name != "Whisper"}
    places = {key: each for key, each in WORLD.places.items() if not each.secret}
    without = replace(WORLD, assets=assets, places=places)
    assert read("Manny", text.format(name)) == read("Manny", text.format(name), without)


PIECES = "Gina Bo Shade Owl me my the 's at and kill hurt follow guard scout not . , : / ( - 3 İ ß"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=12).map(" ".join))
def test_any_text_is_read_and_none_is_a_sure_strike_without_its_name(text):
    meaning = read("Manny", text)
    assert len(set(meaning.choices)) == len(meaning.choices) <= 3
    assert not (meaning.sure and meaning.choices[0].action in STRIKES)


def test_the_weights_fit_the_examples_and_the_features():
    """If this fails, retrain: docs/reading.md gives the command."""
    assert weights.in_force().fingerprint == examples.fingerprint()


def test_play_reads_named_examples_as_training_read_the_masked_ones():
    sample = [each for path in examples.shipped() for each in examples.read(path)][::12]
    cases = measuring.unmasked(sample, measuring.world_in(measuring.TOWN))
    figures = measuring.figures(measuring.run(cases, weights.in_force()))
    right, total = figures["right at once or as first choice"]
    assert right / total > 0.95
    assert figures["strikes made up"][0] == 0


def test_a_game_trains_on_its_own_examples(tmp_path, monkeypatch, request):
    few, own, out = tmp_path / "few.tsv", tmp_path / "own.tsv", tmp_path / "weights.zip"
    lines = [line for each in examples.shipped() for line in each.read_text().splitlines()]
    few.write_text("\n".join(lines[::20]))
    own.write_text(
        "scout\t-\tPLACE\t-\tFlumble PLACE.\nsurveil\tPERSON\t-\t-\tWuzzle PERSON.\n" * 4
    )
    monkeypatch.setattr(examples, "shipped", lambda: [few])
    monkeypatch.setenv(weights.VARIABLE, str(out))
    request.addfinalizer(weights.in_force.cache_clear)

    assert CliRunner().invoke(app, ["train", "--out", str(out), str(own)]).exit_code == 0
    weights.in_force.cache_clear()
    meaning = read("Manny", "Wuzzle Gina.")
    assert (gists(meaning)[0], meaning.sure) == ("surveil Gina", True)

    few.write_text("")  # as after an upgrade, when the shipped weights take over
    weights.in_force.cache_clear()
    assert not read("Manny", "Wuzzle Gina.").sure


def test_a_faulty_example_is_named_by_its_line(tmp_path):
    path = tmp_path / "own.tsv"
    path.write_text("# ours\nsurveil\tPERSON2\t-\t-\tFollow PERSON.\n")
    with pytest.raises(Refusal) as refused:
        examples.read(path)
    assert "line 2" in refused.value.faults[0]


def test_a_file_of_named_actions_is_measured(tmp_path):
    path = tmp_path / "actions.tsv"
    path.write_text(
        "Mack\tOwl\tsurveil\tGina\t-\t-\tFollow Gina.\n"
        "Mack\tOwl\tscout\t-\t=the old mill\t-\tScout the old mill.\n"
        "Mack\tOwl\tsurveil\tBo\t-\t-\tFollow Gina.\n"
        "Mack\tBoys\tunclear\t-\t-\t-\tAttack Gina.\n"
    )
    figures = measuring.figures(measuring.run(measuring.cases_in(path, WORLD), weights.in_force()))
    assert figures["right at once or as first choice"] == (2, 3)
    assert figures["wrong with no question"] == (2, 4)
    assert figures["strikes made up"] == (1, 4)
    said = CliRunner().invoke(app, ["measure", str(path), str(TOWN), "--misses"]).output
    assert "meant: surveil Bo" in said
