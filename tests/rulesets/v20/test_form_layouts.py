"""Whole forms in many habits, all model-written. See tests/forms/README.md for the file."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import layout, reader, recognising
from tests.forms.reading import FORMS, SETTING, WORLD, action, gist, parse, read

_PARTS = re.split(r"(?m)^==== (.*)\n", (FORMS / "habits.txt").read_text())[1:]
HABITS = [
    pytest.param(text, meant.strip(), remarks.split(), id=name.strip())
    for heading, text in zip(_PARTS[::2], _PARTS[1::2], strict=True)
    for name, meant, remarks in [heading.split("|")]
]
TEXTS = [each.values[0] for each in HABITS]
TEXTS += [path.read_text() for path in sorted(FORMS.glob("styles/*.txt"))]


def summary(reading):
    """Like "Jace+1* gather Gina": one Influence die, and an expertise."""
    said = {held.number: "fault" for held in reading.held}
    for order in reading.orders:
        dice = f"+{order.influence}" * bool(order.influence) + "*" * bool(order.expertise)
        said[order.number] = f"{WORLD.assets[order.asset].name}{dice} {gist(order)}"
    return "; ".join(said[number] for number in sorted(said))


@pytest.mark.parametrize(("text", "meant", "remarks"), HABITS)
def test_a_form_is_read_as_its_writer_meant(text, meant, remarks):
    reading = read(text)
    assert summary(reading) == meant
    assert [word for word in remarks if word not in "\n".join(reading.remarks)] == []
    assert recognising.may_give_orders(text, lambda: SETTING.roster)
    assert recognising.sounds_like_orders("Hello", text)
    assert recognising.judge(parse(text), "March downtime", SETTING.roster) == "form"
    assert parse(layout.written(parse(text))) == parse(text)


@pytest.mark.parametrize(
    ("title", "text", "verdict"),
    [
        ("stuff", "Resource Name: Owl\nAction: Tail Bo", "form"),
        ("Mack", "Jace: ask about Gina, 8 dice", "form"),
        ("hi", "This month Jace asks about Gina. Owl tails Bo.", "form"),
        ("late", "Owl same as before. Jace should ask about Gina.", "form"),
        ("late", "Owl same as before. Manny can do whatever.", "maybe"),
        ("Bug", "Owl is shown as tailing Bo on my sheet, which is wrong.", "maybe"),
        ("Housekeeping", "* Owl: tail Bo\n* Dock Boys: hold the Blue Room", "form"),
        ("Monday", "Owl tails Bo. Jace listens for rumors. When does XP post?", "form"),
        ("help, I'm new", "Owl tails Bo. Jace listens for rumors.", "form"),
        ("Tactics", "Owl tails Bo. Jace listens for rumors.\n\nThanks! Would that work?", "maybe"),
        ("hi", "Could Jace ask about Gina? Everyone else can rest.", "form"),
        ("hi", "Owl is to follow Bo.", "form"),
        (
            "Influence areas",
            "+sheet has Jace under Media. I mean, he'd be flattered. He's Underworld.",
            "maybe",
        ),
        (
            "December accounts",
            "My log shows Jace raised to 2 on the fourth and again on the fifth, with a charge.",
            "maybe",
        ),
        ("Thanks for March", "I sent Owl to follow Bo, and the report was a joy.", "maybe"),
        ("XP, and March", "Owl tails Bo. Jace listens for rumors.", "form"),
        ("Mack Influence Submission", "Jace: something clever.", "form"),
        ("late", "Is it the 21st already? Owl tails Bo. Jace listens for rumors.", "form"),
        ("just the one", "Can Owl have a look around Port Houston?", "maybe"),
        ("Question + my orders", "Resource Name: Owl\nAction: Tail Bo", "form"),
        ("Is this right?", "Resource Name: Owl\nAction: Tail Bo", "maybe"),
        ("Dice", "Would this work?\nResource Name: Owl\nAction: Tail Bo\nDice: 9", "maybe"),
        ("Influence", "For example:\nJace: ask about Gina\nOwl: tail Bo", "maybe"),
        ("Influence", "Can Owl follow Bo into Elysium?", "maybe"),
        ("Scene", "Owl will meet me at the docks, and Jace will bring the car.", "maybe"),
        ("Influence Submission", "When is the next one due?", "no"),
        ("Background", "Jace is my oldest friend. Owl was a gift from my sire.", "no"),
        ("XP", "Name: Mack\nRequest: raise Streetwise to 3", "no"),
        ("Rent", "May Mack rent the flat over the pawn shop?", "no"),
    ],
)
def test_a_form_is_known_by_its_body(title, text, verdict):
    assert recognising.judge(parse(text), title, SETTING.roster) == verdict


@pytest.mark.parametrize(
    ("remark", "is_told"),
    [
        ("Put my Influence wherever it helps most.", True),
        ("And 2 Influence to Manny.", True),
        ("And 2 Influence to Owl.", False),
        ("I am saving my Influence for scenes.", False),
    ],
)
def test_influence_that_is_on_no_action_is_pointed_out(remark, is_told):
    reading = read(f"Owl: tail Bo\nJace: listen for rumors\n\nThanks! {remark}")
    assert any("+influence/edit" in each for each in reading.advice) == is_told


@pytest.mark.parametrize(
    ("remark", "is_told"),
    [
        ("Manny is resting.", False),
        ("Nothing for Jace or Manny this time.", False),
        ("Manny has the flu, poor thing, so nothing for him.", False),
        ("Manny has pups. Off duty.", False),
        ("The usual for Manny.", True),
        ("I was going to send Manny to Elysium, but he'll do the other thing.", True),
    ],
)
def test_an_asset_that_is_named_and_left_with_no_order_is_pointed_out(remark, is_told):
    reading = read(f"Owl: tail Bo\n\nThanks! {remark}")
    assert [gist(order) for order in reading.orders] == ["surveil Bo"]
    assert any("Manny" in each for each in reading.advice) == is_told


@pytest.mark.parametrize(
    ("title", "is_quoted"),
    [("March", False), ("Ignore my last", True), ("Jace asks about Gina", True), ("Late?", True)],
)
def test_a_title_is_a_remark_only_if_it_says_more(title, is_quoted):
    reading = read(f"Title: {title}\nOwl: tail Bo")
    assert [gist(order) for order in reading.orders] == ["surveil Bo"]
    assert bool(reading.remarks) == is_quoted


def test_a_sentence_that_may_be_no_order_is_asked_about():
    first, second = read("Owl tails Bo.\n\nI suppose Jace could listen for rumors.").orders
    assert (first.action, second.action, gist(second)) == ("surveil", None, "rumors")


@given(st.sampled_from(TEXTS), st.data())
def test_no_word_of_a_form_is_lost(text, data):
    """Words that no label or name resembles are put anywhere, and must all be found again."""
    text = text.replace("WINDOW", "03/01/2027 - 03/21/2027").replace("%r", "\n")
    words = [f"zq{letter}xvzqxv" for letter in "abcdef"]
    for word in words:
        gaps = [0, len(text), *(gap.start() for gap in re.finditer(r"\s", text))]
        at = data.draw(st.sampled_from(gaps))
        shape = data.draw(st.sampled_from([" {} ", "\n{}\n", " ({}) ", "\n\n{}: ", "\n- {}\n"]))
        text = text[:at] + shape.format(word) + text[at:]
    reading = read(text)
    kept = [order.text for order in reading.orders] + [held.words for held in reading.held]
    kept += [aim.label for order in reading.orders for aim in order.aims]
    assert [word for word in words if word not in "\n".join([*kept, *reading.remarks])] == []


ON_FILE = read(
    action("Jace", "Listen for rumors")
    + action("Reyes", "Uncover Gina's assets")
    + action("Lola", "Take an action: run a story")
    + action("Owl", "Counterintelligence", "Options: standing")
    + action("Boys", "Secure the Blue Room", "Options: standing")
    + action("Manny", "Tail Bo")
).orders
WORDS_FOR = {
    "Jace": "ja|contact",
    "Captain Reyes": "reyes|cap|cpt|ally",
    "Lola Marsh": "lola|marsh|ally",
    "Owl": "owl|olw|spy",
    "Dock Boys": "dock|boys|backup|bikers|crew|muscle|guys",
    "Manny": "mann|retainer",
}


@pytest.mark.parametrize(
    "text",
    [
        "Owl same as before",
        "Owl: as usual",
        "Owl keeps doing what he's doing.",
        "Owl - no change, thanks",
        action("Owl", "Same as last time.", "Expected Dice: 8"),
    ],
)
def test_same_as_before_keeps_the_order_on_file(text):
    reading = reader.read_form(
        parse(f"Jace: ask about Gina\n\n{text}"), replace(SETTING, orders=ON_FILE)
    )
    assert [gist(order) for order in reading.orders] == ["gather Gina"]
    assert (reading.kept, reading.held) == (ON_FILE[1:], [])
    assert "Owl" in "".join(reading.remarks)
    assert not reading.advice


def test_a_remark_that_may_have_been_a_new_order_is_pointed_out():
    form = parse("Jace: ask about Gina\n\nOwl is at his sister's.")
    assert "Owl" in reader.read_form(form, replace(SETTING, orders=ON_FILE)).advice[0]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Manny: same as last month", "Manny+2 surveil Bo"),
        ("Manny does the same as last time, with 1 Influence.", "Manny+1 surveil Bo"),
        ("Manny: the usual\nOwl: tail Gina, 2 Influence", "Manny+1 surveil Bo; Owl+2 surveil Gina"),
    ],
)
def test_same_as_before_with_no_order_on_file_repeats_the_last_cycle(text, meant):
    last = [replace(ON_FILE[-1], influence=2)]
    reading = reader.read_form(parse(text), replace(SETTING, last_orders=lambda: last))
    assert summary(reading) == meant
    assert "repeats" in reading.advice[0]
    assert re.search("same as last|usual", reading.remarks[0])


def test_the_last_cycle_is_not_loaded_for_other_forms():
    reader.read_form(parse("Owl: tail Bo"), replace(SETTING, last_orders=pytest.fail))


def test_same_as_before_with_a_new_target_is_a_new_order():
    form = parse("Jace - same as last time but on Bo")
    (order,) = reader.read_form(form, replace(SETTING, orders=ON_FILE)).orders
    assert order.action is None
    assert order.choices[0].target.label == "Bo"


@pytest.mark.parametrize(
    ("words", "stands"),
    [
        ("counter-surveillance on me, make it permanent", True),
        ("Counterintel for me from now on.", True),
        ("Counterintel for me, as a standing guard.", True),
        ("Counterintel for me. He will be standing guard all night.", False),
        ("Counterintel for me, every cycle until I say otherwise", True),
        ("Counterintel for me. This is not permanent.", False),
    ],
)
def test_a_guard_stands_if_it_is_for_good(words, stands):
    assert read(f"Owl: {words}").orders[0].standing == stands


LINES = sorted({line for text in TEXTS for line in text.split("\n") if "WINDOW" not in line})


@given(st.sampled_from(TEXTS), st.lists(st.sampled_from(LINES), max_size=4), st.booleans())
def test_a_form_changes_only_the_orders_of_assets_that_it_names(text, more, adding):
    text = "\n".join([text.replace("WINDOW", "03/01/2027 - 03/21/2027"), *more])
    reading = reader.read_form(parse(text), replace(SETTING, orders=ON_FILE, adding=adding))
    assert len(ON_FILE) == len(WORDS_FOR)
    for order in ON_FILE:
        if not re.search(WORDS_FOR[WORLD.assets[order.asset].name], text, re.IGNORECASE):
            assert order in reading.kept
            assert order.asset not in [each.asset for each in reading.orders]
    numbers = [each.number for each in (*reading.kept, *reading.orders, *reading.held)]
    assert len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("text", ["(" * 29_000, "Owl. " * 401, ("Yes. " * 300 + "\n") * 6], ids=len)
def test_a_form_of_too_many_pieces_is_refused(text):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert refusal.value.code == "limit"


def test_a_cell_of_endless_digits_is_kept_as_words():
    assert "9" * 5_000 in layout.written(parse("1. Owl: " + "9" * 5_000))


def test_a_question_about_xp_is_no_part_of_the_order_before_it():
    reading = read("Jace asks around about Gina.\nAlso can I buy Brawl 3 with my XP?")
    assert reading.remarks == ["Also can I buy Brawl 3 with my XP?"]
