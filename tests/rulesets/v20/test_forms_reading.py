"""What the reader makes of sums, dates and faults. All the wordings are model-written."""

from dataclasses import replace

import pytest

from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import reader
from tests.forms.reading import FORMS, SETTING, WORLD, action, gist, only_order, parse, pool, read


def rows(table):
    return [tuple(cell.strip() for cell in row.split("|")) for row in table.strip().split("\n")]


SUMS = rows("""
6                                        | no  | 0
7                                        | no  | 1
8                                        | yes | 0
9 dice                                   | yes | 1
11                                       | yes | 3
6+2+1                                    | yes | 1
6 + 2 + 1 = 9 dice                       | yes | 1
9: 6 + 2 + 1                             | yes | 1
8 + 1 Influence                          | yes | 1
8 + 1 Influence = 9                      | yes | 1
8 (6 + 2) + 1 inf                        | yes | 1
8 (6 base + 2 Influence)                 | no  | 2
6 + 2 influence dice                     | no  | 2
8 (2 from Influence)                     | no  | 2
8, with 2 Influence                      | no  | 2
8 (no expertise)                         | no  | 2
8 (no Influence)                         | yes | 0
9 (with influence)                       | yes | 1
9 (expertise + influence)                | yes | 1
Base: 6, Influence: 2, Total: 8          | no  | 2
Base (6) + Expertise (2) + Influence (3) | yes | 3
6 + 2 (Information Gathering)            | yes | 0
6 + 2 info gathering + 1                 | yes | 1
6 + 1 for the rain                       | no  | 0
6 (8 if the expertise applies)           | no  | 0
six dice, plus two, eight total          | yes | 0
6 or 8                                   | no  | 0
8d10 at difficulty 7, 10s count as 2     | yes | 0
eight, tens count twice                  | yes | 0
+1 Influence                             | yes | 1
not sure                                 | yes | 0
4                                        | no  | 0
""")


@pytest.mark.parametrize("path", sorted(FORMS.glob("styles/*.txt")), ids=lambda path: path.stem)
def test_every_style_gives_the_same_two_orders(path):
    reading = read(path.read_text().replace("WINDOW", "03/01/2027 - 03/21/2027"))
    assert reading.faults == reading.held == []
    assert [(o.number, o.asset, gist(o), pool(o), o.influence) for o in reading.orders] == [
        (1, "Mack/Jace", "gather Gina", 9, 1),
        (2, "Mack/Owl", "scout @Port Houston", 8, 0),
    ]
    assert not any("Explain" in order.text for order in reading.orders)


@pytest.mark.parametrize(("typed", "expert", "influence"), SUMS)
def test_expected_dice(typed, expert, influence):
    listed = "Area of Expertise: Information Gathering"
    order = only_order(action("Jace", "Gather on Gina", listed, f"Expected Dice: {typed}"))
    assert (bool(order.expertise), order.influence) == (expert == "yes", int(influence))


@pytest.mark.parametrize(
    ("text", "expertise", "influence"),
    [
        (action("Jace", "Gather", "Expertise: N/A", "Dice: 8"), "", 2),
        (action("Jace", "Gather"), "", 0),
        (action("Jace", "Gather, using 2 Influence dice.", "Dice: 8"), "", 2),
        (
            action("Lola", "Blackmail Bo.", "Expertise: Scandals, Blackmail", "Dice: 8"),
            "Blackmail",
            0,
        ),
        (action("Lola", "Run a story.", "Expertise: Scandals/Blackmail", "Dice: 8"), "Scandals", 0),
        (action("Boys", "Attack Bo", "Dice: 10"), "", 1),
        (action("Boys", "Attack Bo", "Dice: 7 + 2 Armory"), "", 0),
        (action("Boys", "Secure the Blue Room", "Dice: 7 + 2 Armory"), "", 0),
        (action("Boys", "Teach Bo a lesson.", "Dice: 9"), "", 0),
        (action("Manny", "Tail Bo", "Dice: 7"), "", 0),
        (action("Manny", "Tail Bo", "Dice: Wits 3 + Stealth 2 + 2 Influence"), "", 2),
        (action("Owl", "Tail Bo", "Expertise: Stealth", "Dice: 10"), "", 2),
    ],
)
def test_dice_beyond_the_base(text, expertise, influence):
    order = only_order(text)
    assert (order.expertise, order.influence) == (expertise, influence)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (action("Owl", "Gather Information on Gina"), "Owl cannot gather"),
        (action("Owl", "Monitor Port Houston"), "Only owners and guests"),
        (action("Boys", "Attack Gina's driver"), "not in your dossier"),
        (action("Jace and Owl", "Scout Port Houston"), "Resource Name: Jace or Owl"),
        (action("Jace, Owl", "Scout Port Houston"), "Resource Name: Jace or Owl"),
        (action("my ally", "Get a warrant"), "Captain Reyes or Lola Marsh"),
        (action("Shade", "Tail Bo"), 'no asset called "Shade"'),
        (
            action("Boys", "Defend Bo", "Dice: 7", "Action: Get a warrant"),
            "Action 2: Name one asset",
        ),
        (action("", "Get a warrant"), "Name one asset"),
        (action("Jace", "Gather", "Expertise: Theft"), "It has Information Gathering"),
        (action("Owl", "Tail Bo", "Dice: 12"), "Owl rolls 8 dice, not 12. That needs 4"),
        (action("Owl", "Tail Bo") * 2, "Action 2: Owl has 1 action a cycle"),
        (action("Owl", "x" * 6001), "the limit is 6,000"),
    ],
)
def test_faults(text, fault):
    (held,) = read(text).held
    assert fault in f"Action {held.number}: {' '.join(held.faults)}"


@pytest.mark.parametrize(
    "text",
    [
        action("Boys", "Attack NAME"),
        action("Boys", "attack Gina's NAME"),
        action("Reyes", "Cripple Assets", "Target: Gina/NAME"),
        action("Reyes", "Have NAME arrested."),
        action("Owl", "Tail NAME"),
        action("Owl", "Scout NAME"),
        action("NAME", "Tail Bo"),
    ],
)
@pytest.mark.parametrize("secret", ["Whisper", "Vault"])
def test_a_secret_reads_as_it_would_if_it_did_not_exist(text, secret):
    without = replace(
        WORLD,
        assets={key: each for key, each in WORLD.assets.items() if each.name != secret},
        places={key: each for key, each in WORLD.places.items() if each.name != secret},
    )
    assert without != WORLD
    form = parse(text.replace("NAME", secret))
    real, imagined = (reader.read_form(form, replace(SETTING, world=w)) for w in (WORLD, without))
    assert replace(real, world=without) == imagined


def test_a_name_is_queried_if_the_order_is_aimed_at_nothing():
    assert read(action("Jace", "Gather information on Gina. Do not tell Bo.")).advice == []
    labels = ["Action Type: gather", "Target: N/A", "Location: N/A"]
    (remark,) = read(action("Jace", "Bo may know.", *labels)).advice
    assert "The text names Bo, but the order is not aimed there" in remark


WINDOWS = [
    "{m:02}/01/{y} – {m:02}/21/{y}",
    "{m}/1-{m}/21/{y}",
    "{m}/1/{yy}-{m}/21/{yy}",
    "01/{m:02}/{y} to 21/{m:02}/{y}",
    "1.{m}.{y} - 21.{m}.{y}",
    "{y}-{m:02}-01 - {y}-{m:02}-21",
    "{y}-{m:02}-01/{y}-{m:02}-21",
    "{y}-{m:02}-01..{y}-{m:02}-21",
    "{m:02}-01-{y}-{m:02}-21-{y}",
    "{month} 1, {y} — {month} 21, {y}",
    "{month} 1st through {month} 21st {y}",
    "{month} 1-21, {y}",
    "1–21 {month} {y}",
    "Monday 1 {month} to Sunday 21 {month} {y}",
    "Cycle 1 ({m}/1/{y} - {m}/21/{y})",
    "ending {month} 21, {y}",
]


@pytest.mark.parametrize("spelling", WINDOWS)
@pytest.mark.parametrize(("year", "month"), [(2027, "March"), (2019, "March"), (2027, "February")])
def test_only_the_open_window_is_accepted(spelling, year, month):
    typed = spelling.format(y=year, yy=year % 100, m=2 + (month == "March"), month=month)
    form = f"Window: {typed}\n" + action("Owl", "Tail Bo")
    if (year, month) == (2027, "March"):
        assert read(form).advice == []
    else:
        with pytest.raises(Refusal) as refused:
            read(form)
        assert refused.value.code == "other-window"
