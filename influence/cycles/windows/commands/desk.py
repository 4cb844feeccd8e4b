"""+cycle: the storyteller's desk."""

import re

from influence.characters import pastes
from influence.characters import services as characters
from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.cycles.windows.commands.arguments import name_and_number, name_and_page
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.screens import desk as screens
from influence.cycles.windows.screens import reports as report_screens
from influence.cycles.windows.services import (
    answers,
    desk,
    queries,
    reports,
    rulings,
    scenes,
    unanswered,
)
from influence.cycles.windows.services.answers import Answered
from influence.errors import Refusal
from influence.text import arguments, names
from influence.text.arguments import UsageError
from influence.text.marks import mention
from influence.text.screens import GAP, Block, Heading, Quote, Screen, Text, hint, reply
from influence.text.words import listed


def _no_undo(switch: str, typed: str) -> None:
    if switch == "undo":
        raise Refusal(
            f"Say what to take back: {mention('+cycle/unanswer <order>')} for an answer, "
            f"{mention('+cycle/rule <order>=clear')} for a ruling, or {mention('+cycle/retract')} "
            "for what is published.",
            code="usage",
        )


CYCLE = Command("+cycle", reword=_no_undo)

_LONGEST_NAME = 4  # words
_WHOLE_CYCLE = re.compile(r"(?:@([0-9]{1,6}))? ?([0-9]{1,6})?")


@CYCLE.switch("queue", role=Role.STORYTELLER)
def queue(actor: Actor, typed: str) -> Screen:
    """+cycle/queue [<page>]

    Lists what needs a person, most urgent first. Read: no one could tell what the order is.
    Recheck: its result changed after it was answered. Call: it may be slipping past guards, or
    an expertise is in question; it stands unless you rule. Answer: it succeeded, and needs words.
    Owed: it was published without them.

    Example: +cycle/queue
    """
    cycle, needs, holders = desk.queue(actor)
    page = name_and_page(typed)[1]
    unread, asked = unanswered.to_read(actor, cycle), queries.waiting(actor)
    held, besides = scenes.waiting(actor), ruleset().waiting(actor, cycle)
    return screens.queue(cycle, needs, holders, page, unread, asked, held, besides)


@CYCLE.switch("next", "skip", role=Role.STORYTELLER)
def take_next(actor: Actor, typed: str) -> Screen:
    """+cycle/next

    Shows the next order in the queue, whole, and claims it so that other storytellers pass it by.
    While you hold it, /answer and /rule need no name before the equals sign.

    Example: +cycle/next
    """
    cycle, case = desk.take_next(actor)
    return screens.cases([case]) if case else reply(f"Nothing in {cycle} is waiting for you.")


@CYCLE.switch("view", "show", role=Role.STORYTELLER)
def view(actor: Actor, typed: str) -> Screen:
    """+cycle/view [<page>]
    +cycle/view <character>[/<asset>][@<cycle>]

    Lists the cycle's orders, or shows a character's in full, with every die. Desk commands mean
    the oldest unpublished cycle unless you add @ and a cycle's number. An asset with two orders
    has Mack/Crew#1 and Mack/Crew#2. Unless you also play, the order's number will do: Mack/1.

    Example: +cycle/view Mack/Jace
    """
    if whole := _WHOLE_CYCLE.fullmatch(typed):
        overview = desk.overview(actor, int(whole[1]) if whole[1] else None)
        return screens.overview(overview, actor.now, int(whole[2] or 1))
    return screens.cases(desk.view(actor, typed))


@CYCLE.switch("rule", role=Role.STORYTELLER)
def rule(actor: Actor, typed: str) -> Screen:
    """+cycle/rule <character>/<asset>=<ruling>[, <ruling>]

    Changes an order, before or after the roll. The same faces are recounted, and everything that
    depends on them follows. Nothing is rerolled.

    Rulings: pick <choice>, for an order that is a question.
    Also: difficulty <2-10>, for the action but not for getting past guards; modifier
    <+/-dice>; expertise <name>; target modifier <+/-dice>; target expertise <name>; strike
    [<dice>], for Influence dice; action <action> [<target>] [at <place>]; target <name>; at
    <place>; pool <trait> + <trait>, for a retainer; facts <name>, <name>, to be uncovered first.
    In place of the dice: succeeds [<grade>]; fails; scene, which holds it for live play.
    For a lent action: allow.
    Most take "none". On their own: void [<reason, which the player reads>], and clear, which undoes
    them all.

    Example: +cycle/rule Mack/Jace=difficulty 7
    Example: +cycle/rule Mack/Jace=expertise none, modifier +1
    """
    address, equals, ruling = typed.partition("=")
    if not equals or not ruling.strip():
        raise UsageError("Put an equals sign before the ruling, after the order or on its own.")
    ruled = rulings.rule(actor, address.strip(), ruling.strip())
    item = ruled.item
    stale = (
        f"Its answer is held back until you rewrite it, or {mention(f'+cycle/keep {item.address}')}"
    )
    return reply(
        f"Cycle {ruled.cycle.number}, {item.address}: {item.desk_summary}.",
        *screens.account(item, ruled.order),
        *screens.recounted(ruled),
        Text(stale, "warn") if item.is_stale else "",
    )


@CYCLE.switch("answer", role=Role.STORYTELLER)
def answer(actor: Actor, typed: str) -> Screen:
    """+cycle/answer <character>/<asset>[, <character>/<asset>]=<text>

    Writes what the player reads under that order, and moves on to the next in the queue. One
    written before the roll is sent only if the order succeeds. After publishing, it adds a dated
    entry to the report; add @ and the cycle's number to be sure of which.

    Example: +cycle/answer Mack/Jace=She meets a man in a grey coat, every Thursday.
    """
    addresses, text = _addressed(actor, typed)
    return _answered(answers.answer(actor, addresses, text))


@CYCLE.switch("append", role=Role.STORYTELLER)
def append(actor: Actor, typed: str) -> Screen:
    """+cycle/append <character>/<asset>=<text>

    Adds a paragraph to an answer.

    Example: +cycle/append Mack/Jace=He always pays in cash.
    """
    addresses, text = _addressed(actor, typed)
    return _answered(answers.answer(actor, addresses, text, append=True))


@CYCLE.switch("paste", role=Role.STORYTELLER)
def paste(actor: Actor, typed: str) -> Screen:
    """+cycle/paste [<character>/<asset>]

    Takes an answer over many lines, up to one that holds only a dot.

    Example: +cycle/paste Mack/Jace
    """
    addresses = ", ".join(
        item.full_address for _, item in answers.answerable(actor, arguments.few(typed))
    )
    return pastes.begin(actor, f"+cycle/answer {addresses}=", f"the answer to {addresses}")


@CYCLE.switch("keep", role=Role.STORYTELLER)
def keep(actor: Actor, typed: str) -> Screen:
    """+cycle/keep <character>/<asset>

    Confirms that an answer still fits, after the order or its result has changed. If the cycle was
    published without it, it is sent now.

    Example: +cycle/keep Mack/Jace
    """
    cycle, item = answers.settle(actor, typed, keep=True)
    return reply(f"Cycle {cycle.number}: the answer to {item.address} stands.")


@CYCLE.switch("unanswer", role=Role.STORYTELLER)
def unanswer(actor: Actor, typed: str) -> Screen:
    """+cycle/unanswer <character>/<asset>

    Removes an answer that has not been published.

    Example: +cycle/unanswer Mack/Jace
    """
    cycle, item = answers.settle(actor, typed, keep=False)
    return reply(
        f"Cycle {cycle.number}: {item.address} now has no answer. The log keeps the old one."
    )


@CYCLE.switch("claim", role=Role.STORYTELLER)
def claim(actor: Actor, typed: str) -> Screen:
    """+cycle/claim <character>/<asset>

    Takes one order in hand, even from another storyteller. A claim lasts two hours, or until your
    next; +cycle/claim none lets go of it.

    Example: +cycle/claim Mack/Jace
    """
    if typed.lower() == "none":
        desk.release(actor)
        return reply("You have no order in hand.")
    return screens.cases([desk.claim(actor, arguments.required(typed, "Say which order."))])


@CYCLE.switch("preview", role=Role.STORYTELLER)
def preview(actor: Actor, typed: str) -> Screen:
    """+cycle/preview <character>

    Shows a draft report just as its reader will see it.

    Example: +cycle/preview Mack
    """
    name, number = name_and_number(typed)
    name = arguments.required(name, "Say whose report.")
    return report_screens.report(reports.of_another(actor, name, number, preview=True))


def _addressed(actor: Actor, typed: str) -> tuple[list[str], str]:
    addresses, equals, text = typed.partition("=")
    owner, slash, _ = typed.partition("/")
    if equals:
        is_addressed = _are_names(actor, addresses)
    else:
        is_addressed = bool(slash and characters.called(names.fold(owner)))
    if not is_addressed:
        addresses, text = "", typed
    if not text.strip():
        raise UsageError("Give an order, an equals sign, and the answer.")
    named: list[str] = []
    for each in arguments.few(addresses):
        same_owner = named and "/" in named[-1] and each.isdecimal()  # as in Mack/1, 2
        named.append(re.sub(r"/[^@]*", f"/{each}", named[-1]) if same_owner else each)
    return named, text.strip()


def _are_names(actor: Actor, addresses: str) -> bool:
    """An answer may hold an equals sign. But a few words may be a misspelt name."""
    if "/" in addresses or not addresses.strip():
        return True
    everyone = characters.in_play(actor)
    unknown = [
        name
        for each in addresses.split(",")
        if (name := each.partition("@")[0].strip())
        and not (names.matches(name, everyone) or characters.called(names.fold(name)))
    ]
    if any(len(n.split()) > _LONGEST_NAME and not names.closest(n, everyone) for n in unknown):
        return False
    for name in unknown[:1]:
        raise Refusal(
            f"There is no character called {names.quoted(name)}."
            f"{names.did_you_mean(name, everyone)} Nothing was answered. If that is part of the "
            "answer, put an equals sign before it all.",
            code="not-found",
        )
    return True


def _answered(done: Answered) -> Screen:
    blocks: list[Block] = []
    for cycle, item in done.answered:
        name = item.owner
        if cycle.is_published:
            when = f"It is in {name}'s report now, as a dated entry."
        elif item.verdict:
            when = f"{name} will read it when the cycle is published."
        else:
            when = "It is not rolled yet, so this is sent only if it succeeds."
        blocks.append(Text(f"Cycle {cycle.number}: answered {item.address}. {when}", "good"))
        if len(done.answered) == 1 and not cycle.is_published:
            blocks.append(Quote(done.text))
    blocks += (Text(each, "warn") for each in done.warnings)
    if done.replaced:
        authors = listed(dict.fromkeys(done.replaced))
        blocks.append(
            Text(
                f"That replaces an answer by {authors}, which {mention('+cycle/log')} keeps.",
                "warn",
            )
        )
    if case := done.following:
        blocks += [GAP, Heading(f"Next: {case.item.address}"), *screens.whole(case)]
    elif done.moved_on:
        blocks.append(hint("Nothing else is waiting for you."))
    return Screen(blocks)
