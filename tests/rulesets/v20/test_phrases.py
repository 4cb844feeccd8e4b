"""+influence/add and /edit, as people type them."""

import pytest

from influence.cycles.windows.models import Order
from tests.forms.reading import TOWN


@pytest.fixture
def mack(game):
    mack = game.load(TOWN)["Mack"]
    mack.does("+influence/add Lola=act Gina at Port Houston +1 using Scandals: Run the story.")
    return mack


def stored():
    return list(Order.objects.order_by("number").values())


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("jace = Gather Information on gina", "Jace gathers information on Gina: 6 dice"),
        (
            "Jace=gather Gina+1 using info",
            "9 dice (6 base + 2 Information Gathering + 1 Influence)",
        ),
        ("Jace=gather Gina using info + 2 influence", "10 dice"),
        ("Jace=gather Gina with 2 influence", "on Gina: 8 dice (6 base + 2 Influence)"),
        ("Jace=gather Gina, using info, at the port", "on Gina at Port Houston"),
        ("Jace=gather Gina in Port Houston", "on Gina at Port Houston"),
        ("Jace=rumours about the Chantry", "listens for rumors about Chantry"),
        ("Jace=gather: at 9:30, ask x=y", "> at 9:30, ask x=y"),
        ("Jace=gather the mayor", '"the mayor" is not a name that you know'),
        ("Jace=gather: Who does Gina meet?", "The text names Gina, but"),
        ("Jace=gather Gina and Bo", "which do you mean?"),
        ("reyes=cripple Gina’s Shade", "cripples Gina/Shade"),
        ("reyes=cripple gina / res", "cripples Gina/Resources"),
        ("Owl=TAIL will", "surveils Will Harker"),
        ("Owl=follow Gina", "surveils Gina"),
        ("Owl=scout @Port Houston", "scouts Port Houston"),
        ("Owl=surveillance blue room", "monitors Blue Room"),
        ("Owl=counter", "runs counterintel for Mack"),
        ("boys=attack Gina (lethal) +1", "attacks Gina (lethal): 10 dice"),
        ("boys=attack Gina non-lethal", "attacks Gina: 9 dice"),
        ("boys=def me, standing", "defends Mack (standing)"),
        ("boys=defend Blue Room", "secures Blue Room"),
        ("Manny=scout port", "5 dice (3 Wits + 2 Stealth)"),
    ],
)
def test_a_line_is_said_back(mack, line, read):
    assert read in mack.does(f"+influence/add {line}")


@pytest.mark.parametrize(
    ("line", "cause", "fix"),
    [
        ("add gather Gina", "an equals sign", "Usage:"),
        ("add Jayce=gather", "no asset called", "Did you mean Jace?"),
        ("add Jace=gahter Gina", "no action", "Did you mean gather?"),
        ("add Owl=s Gina", "could be", "Type more"),
        ("add Owl=attack Gina", "cannot attack", "a spy's actions are surveil"),
        ("add Owl=scout", "needs a place", "Name one"),
        ("add Owl=surveil Gina at", "at", "Name a place"),
        ("add Owl=surveil Gina at Bo", "Bo is not a place", "Put only a place"),
        ("add Owl=surveil Gina +3", "has 2 left", "take some off order 1"),
        ("add Owl=surveil Gina +1 +1", "once", "like +2"),
        ("add Owl=surveil Gina -1", "once", "like +2"),
        ("add Jace=gather using Theft", "no expertise", "It has Information Gathering"),
        ("add Jace=gather Gina using", "using", "Name an expertise"),
        ("add Reyes=act +1", "outside Mack's areas", "Leave them out"),
        ("add Lola=act", "already given in order 1", "Edit or remove"),
        ("add Boys=attack: Gina", "needs a target", "Name one"),
        ("add Boys=attack me", "yourself", "Name someone else"),
        ("add Jace=gather Gina 2", "a plus sign", "Gina +2"),
        ("edit 7=+1", "no order 7", "Yours are 1"),
        ("edit 1=+9", "unchanged", "Use fewer"),
        ("edit one=+1", "as a number", "Usage:"),
    ],
)
def test_a_bad_line_names_its_cause_and_fix_and_changes_nothing(mack, line, cause, fix):
    before = stored()
    reply = mack.cannot(f"+influence/{line}")
    assert cause in reply
    assert fix in reply
    assert stored() == before


@pytest.mark.parametrize(
    ("change", "read"),
    [
        ("+3", "Gina at Port Houston 11 dice (6 base + 2 Scandals + 3 Influence) > Run the story."),
        ("+0", "(6 base + 2 Scandals) > Run"),
        ("using black", "(6 base + 2 Blackmail + 1 Influence)"),
        ("using none", "(6 base + 1 Influence)"),
        ("at Blue Room", "concerning Gina at Blue Room"),
        (": Spike it.", "+ 1 Influence) > Spike it."),
        ("uncover Bo", "uncovers the assets of Bo: 6 dice > Run the story."),
        ("Owl=surveil Bo", "Owl surveils Bo"),
    ],
)
def test_an_edit_changes_only_what_it_gives(mack, change, read):
    assert read in mack.does(f"+influence/edit 1={change}")


@pytest.mark.parametrize(
    "line", ["Boys=attack {}", "Reyes=cripple Gina/{}", "Owl=surveil {}", "Owl=scout {}", "{}=act"]
)
@pytest.mark.parametrize(("secret", "made_up"), [("Whisper", "Thistle"), ("Vault", "Crypt")])
def test_a_secret_and_a_made_up_name_get_the_same_answer(mack, line, secret, made_up):
    def answer(name):
        reply = mack.sees(f"+influence/add {line.format(name)}")
        mack.sees("+influence/remove 2")
        return reply.replace(name, "")

    assert answer(secret) == answer(made_up)
