"""Our commands in a game that has names, locks or features of its own."""

import re
from pathlib import Path

import pytest

from influence import catalog
from influence.choice import read_world
from influence.core.actor import Role
from influence.cycles.ledger.commands import orders as ledger
from influence.errors import Refusal
from influence.host import helptext
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.layout import as_text
from influence.text.marks import mention
from influence.text.screens import Quote, Screen, Verbatim
from tests.web.portal import Visitor

SAMPLES = [path for path in Path(__file__).parents[2].glob("world/*.yaml") if "." not in path.stem]
DIES_IRAE = ("+note", "+notes", "+jobs", "+job", "+request", "+myjobs", "myjob", "+roll", "roll")
SPELLINGS = [name for table in catalog.commands() for name in (table.name, *table.aliases)]
ANY_OF_OURS = re.compile(rf"(?<![\w/])(?:{'|'.join(map(re.escape, SPELLINGS))})\b")


def _our_words(screen):
    ours = [block for block in screen.blocks if not isinstance(block, Quote | Verbatim)]
    return as_text(Screen(ours, screen.title), plain=True)


@pytest.mark.parametrize("world", sorted(SAMPLES), ids=lambda path: path.stem)
def test_no_help_or_reply_names_a_command_that_is_the_hosts(game, host_has, world):
    game.load(world)
    host_has(*SPELLINGS)
    naming, seen = catalog.naming(), []
    for person in (game[read_world(world).logins[0]], game.staff):
        for table in catalog.commands():
            seen += [table.help(person.role), table.help(person.role, "full")]
            for switch in table.switches:
                seen += [table.help(Role.STAFF, switch.names[0])]
                lines = [f"{table.name}/{switch.names[0]}", *switch.help.examples]
                seen += [person.screen(naming.spell_line(line)) for line in lines]
        seen += [notices.screen(notices.waiting(person.actor), game.now)]
    text = "\n".join(_our_words(naming.spell(screen)) for screen in seen)
    assert [line for line in text.splitlines() if ANY_OF_OURS.search(line)] == []
    assert "There is no command" not in text
    assert "+downtime/note/add" in text


@pytest.mark.parametrize("spelling", sorted(set(SPELLINGS) - {"+influence", "+inf"}))
def test_every_command_is_reachable_under_influence(spelling):
    command, rest = catalog.read_line(f"+influence/{spelling[1:].upper()}/x y=z")
    assert (spelling in (command.name, *command.aliases), rest) == (True, "/x y=z")


def test_no_command_hides_a_switch_of_influence():
    both = (*catalog.commands()[0].switches, *ledger.INFLUENCE.switches)
    switches = {f"+{name}" for switch in both for name in switch.names}
    assert switches.isdisjoint(SPELLINGS)


def test_replies_errors_and_notices_name_what_works(play, host_has):
    from influence.host import courier

    host_has(*DIES_IRAE)
    ann, sam = play("Ann"), play("Sam", "Storyteller")
    sam.types("+cycle")
    assert "Write one with +influence/note/add" in ann.types("+influence/note")
    assert "Usage: +influence/note/add" in ann.types("+influence/note/add")
    assert "use +influence/request <title>" in ann.types("+cycle/resolve")
    assert "+influence/myjob/add 1=" in ann.types("+influence/request Barge=Where is it?")
    courier.deliver(sam.puppet)
    assert "Read it with +influence/job 1." in sam.heard()
    assert "+influence/roll Rolls dice" in ann.types("+influence/commands")
    assert "Help: +influence/note/add" in ann.types("+influence/commands +influence/note/add")


@pytest.mark.parametrize("title", ["Why +roll fails", 'The 6" +roll nail'])
def test_users_text_is_never_reworded(play, host_has, title):
    from influence.host import courier

    host_has(*DIES_IRAE)
    ann, sam = play("Ann"), play("Sam", "Storyteller")
    sam.types("+cycle")
    shown = []
    for command in ("+influence/note", "+influence/request"):
        shown += [ann.types(f"{command}/create {title}=Type +roll. Then +roll again.")]
        shown += [ann.types(command), ann.types(f"{command} 1")]
    courier.deliver(sam.puppet)
    shown += [sam.heard(), sam.types("+influence/note/pending"), sam.types("+influence/jobs")]
    assert [title in text for text in shown] == [True] * len(shown)
    assert "Type +roll. Then +roll again." in shown[2]
    assert "+influence/roll" not in "".join(shown)


def test_a_decompiled_note_can_be_typed_back(play, host_has):
    host_has("+note")
    ann = play("Ann")
    ann.types("+influence/note/add Plan=+note/set is theirs")
    assert ann.types("+influence/note/decompile Plan") == (
        "+influence/note/set General/Plan=+note/set is theirs"
    )


def test_evennias_help_has_a_subtopic_for_what_stands_aside(host_has):
    host_has("+note")
    entry = helptext.help_entry(
        catalog.naming(), catalog.commands()[0], Role.PLAYER, 78, plain=False
    )
    assert "## note\n" in entry
    assert "### add\n\n+influence/note/add" in entry
    assert "## roll\n" not in entry


def test_names_can_be_chosen(play, settings):
    settings.INFLUENCE_NAMES = {"+influence": "+plots", "+note": "+memo", "+roll": None}
    ann = play("Ann")
    assert "Write one with +memo/add" in ann.types("+memo")
    assert "Usage: +plots/roll <trait>" in ann.types("+plots/roll")


def test_a_feature_that_is_off_is_gone_and_never_suggested(play, settings):
    settings.INFLUENCE_FEATURES_OFF = ["requests", "roll"]
    ann = play("Ann")
    assert ann.types("+cycle/resolve") == "Only staff can do that."
    assert "has no switch" in ann.types("+influence/roll 3")
    assert "+roll" not in ann.types("+influence/commands") + ann.types("+influence/help use")


def test_a_lock_holds_on_every_way_in_but_not_for_storytellers(play, settings):
    settings.INFLUENCE_LOCKS = {"requests": "tag(approved)"}
    ann, sam = play("Ann"), play("Sam", "Storyteller")
    for line in ("+request A=B", "+myjobs/create A=B", "+influence/job", "+inf/influence/bug A=B"):
        assert "is not open to you" in ann.types(line)
    assert "not open" not in ann.types("+note") + sam.types("+jobs")
    ann.puppet.tags.add("approved")
    assert "not open" not in ann.types("+request A=B")


def test_the_lock_on_influence_covers_everything(play, settings):
    settings.INFLUENCE_LOCKS = {"influence": "false()"}
    ann = play("Ann")
    assert [line for line in SPELLINGS if "is not open to you" not in ann.types(line)] == []


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("INFLUENCE_LOCKS", {"note": "false()"}, "Did you mean notes?"),
        ("INFLUENCE_LOCKS", "false()", "must each be a dict"),
        ("INFLUENCE_NAMES", {"+rol": "+dice"}, "Did you mean +roll?"),
        ("INFLUENCE_NAMES", {"+roll": "+my dice"}, "one word"),
        ("INFLUENCE_NAMES", {"+roll": "+notes"}, "is a name of +note"),
        ("INFLUENCE_NAMES", {"+roll": "+x", "+note": "x"}, "is a name of +roll"),
        ("INFLUENCE_FEATURES_OFF", ["notes"], "It takes requests, npc, domain, roll."),
        ("INFLUENCE_FEATURES_OFF", "roll", "must be a list"),
    ],
)
def test_a_slip_in_the_settings_is_named(settings, setting, value, advice):
    setattr(settings, setting, value)
    with pytest.raises(Refusal, match=re.escape(advice)):
        catalog.naming()


def test_a_game_that_has_taken_every_root_is_told_to_choose_one(host_has):
    host_has("+influence", "+inf", "downtime")
    with pytest.raises(Refusal, match="INFLUENCE_NAMES"):
        catalog.naming()


@pytest.mark.parametrize(
    ("hosts", "names", "left"),
    [
        (["+jobs", "+request", "+myjobs"], {}, []),
        (["@job", "request"], {}, []),
        (["+jobs"], {"+bug": "+glitch"}, ["+glitch"]),
        (["bug"], {}, ["+request", "+myjobs", "+jobs"]),
    ],
)
def test_requests_stand_aside_together(host_has, settings, hosts, names, left):
    host_has(*hosts)
    settings.INFLUENCE_NAMES = names
    ours = ("+request", "+myjobs", "+jobs", "+bug")
    keys = catalog.naming().keys
    assert [keys[each][0] for each in keys if each.name in ours and keys[each]] == left


def test_a_mention_is_a_link_only_for_a_reader_who_may_open_its_page(game):
    game.staff.does("+cycle/open")
    game["Ann"].does("+request Rent=Is it due?")
    assert b'<a class="go" href="/influence/requests/1/">' in Visitor(game.staff).get("").content
    text = f"Staff use {mention('+cycle/publish')}."
    notices.tell(NoticeKind.DESK, game["Ann"].character.pk, text, game.now)
    assert b"Staff use <b>Publish</b>." in Visitor(game["Ann"]).get("").content
