"""+project: aims that take several cycles."""

import re

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.rulesets.v20.rules.projects import MOST_NEEDED
from influence.rulesets.v20.screens import orders as order_screens
from influence.rulesets.v20.screens import projects as screens
from influence.rulesets.v20.services import partners, projects
from influence.text import arguments, names
from influence.text.marks import mention
from influence.text.screens import Screen, hint, reply

PROJECT = Command(
    "+project", "Work toward something that takes several cycles, or against it.", ("+projects",)
)

_REPEATING = re.compile(r"(.+?)[ ,]+(?:repeat(?:s|ing)?|standing)", re.IGNORECASE)
_SETTINGS = {"needs": "needs", "needed": "needs", "progress": "progress", "veiled": "veiled"}


@PROJECT.switch("", "list", "view")
def view(actor: Actor, typed: str) -> Screen:
    """+project [<project>|<page>]

    Lists the projects that you know, or shows one. Where two have the same name, write
    <character>/<project>.

    Example: +project
    """
    page = arguments.as_number(typed)
    if typed and page is None:
        return screens.one(projects.view(actor, typed))
    return screens.listing(projects.listing(actor), page or 1)


@PROJECT.switch("propose", "add")
def propose(actor: Actor, typed: str) -> Screen:
    """+project/propose <name>=<text>

    Asks the storytellers for a project. They decide how many successes it needs.

    Example: +project/propose Opera House=Buy the old opera house, and reopen it.
    """
    name, text = arguments.split(typed, "=", "Give a name, an equals sign, and what you are after.")
    project = projects.propose(actor, name, text)
    return reply(f"{project.name} is proposed. You will be told when a storyteller starts it.")


@PROJECT.switch("work")
def work(actor: Actor, typed: str) -> Screen:
    """+project/work <project>=<asset>|<order> [repeat][: <text>]

    Counts an order's successes toward a project. An asset that has no order is given its usual
    action. With "repeat", the order renews itself each cycle until the project is over.

    Example: +project/work Museum Board=1 repeat
    """
    return _put_to_work(actor, typed, against=False)


@PROJECT.switch("oppose")
def oppose(actor: Actor, typed: str) -> Screen:
    """+project/oppose <project>=<asset>|<order> [repeat][: <text>]

    Takes an order's successes off a project that you have learned of, as /work adds them.

    Example: +project/oppose Gina/Casino=1
    """
    return _put_to_work(actor, typed, against=True)


@PROJECT.switch("drop")
def drop(actor: Actor, typed: str) -> Screen:
    """+project/drop <order>

    Takes an order off its project, and leaves it as an ordinary one.

    Example: +project/drop 1
    """
    number = arguments.number(typed, "the order")
    return order_screens.written(projects.drop(actor, number), "Changed")


@PROJECT.switch("share", "invite")
def share(actor: Actor, typed: str) -> Screen:
    """+project/share <project>=<character>

    Asks someone to be a partner. If they accept and a storyteller allows it, they see its text and
    progress, and their orders can count toward it. Neither of you sees the other's orders.

    Example: +project/share Museum Board=Gina
    """
    name, who = arguments.split(typed, "=", "Give the project, an equals sign, and a character.")
    return reply(screens.pact_told(partners.share_project(actor, name, who)))


@PROJECT.switch("close", "abandon", "deny")
def close(actor: Actor, typed: str) -> Screen:
    """+project/close <project>[=<reason>]

    Ends a project of yours unfinished. A storyteller can close anyone's, or turn down a proposal.

    Example: +project/close Museum Board
    """
    name, reason = arguments.split_optional(arguments.required(typed, "Say which project."), "=")
    closed = projects.close(actor, name, reason)
    return reply(f"{closed.label} is closed. A storyteller can start it again.")


@PROJECT.switch("start", "approve", role=Role.STORYTELLER)
def start(actor: Actor, typed: str) -> Screen:
    """+project/start <character>/<name>=<successes>[: <text>]

    Starts a proposed project, a new one, or one that was closed. An asset brings in two or three
    successes a cycle.

    Example: +project/start Mack/Night Market=12: Take over the night market.
    """
    name, rest = arguments.split(typed, "=", "Give the project, an equals sign, and the successes.")
    number, text = arguments.split_optional(rest, ":")
    needed = arguments.number_between(number, "the successes", 1, MOST_NEEDED)
    started = projects.start(actor, name, needed, text)
    veil = mention(f"+project/set {started.label}=veiled yes")
    return reply(
        f"{started.label} is started, at {started.progress(exact=True)}.",
        "" if started.project.veiled else hint(f"To show its team words and no numbers: {veil}"),
    )


@PROJECT.switch("set", role=Role.STORYTELLER)
def adjust(actor: Actor, typed: str) -> Screen:
    """+project/set <project>=needs <n>, progress <n>, veiled <yes|no>

    Changes any of these. The team of a veiled project reads words, such as "well under way", in
    place of numbers.

    Example: +project/set Museum Board=progress 4, veiled yes
    """
    name, rest = arguments.split(typed, "=", "Give the project, an equals sign, and the change.")
    fix = "Use needs, progress or veiled."
    said = {
        names.pick(key, _SETTINGS, "A project has no", fix): value
        for key, value in arguments.pairs(rest)
    }
    needed, total = (
        arguments.number_between(said[key], f"its {key}", least, MOST_NEEDED)
        if key in said
        else None
        for key, least in (("needs", 1), ("progress", 0))
    )
    veiled = arguments.yes_or_no(said["veiled"] or "yes", "veiled") if "veiled" in said else None
    changed = projects.adjust(actor, name, needed, total, veiled)
    exact, shown = changed.progress(exact=True), changed.progress()
    return reply(f"{changed.label}: {exact}." + f" Its team reads: {shown}." * (shown != exact))


@PROJECT.switch("reveal", role=Role.STORYTELLER)
def reveal(actor: Actor, typed: str) -> Screen:
    """+project/reveal <project>=<character>

    Lets a rival learn of a project, and so work against it. They learn its name, its owner, and
    later that it is over.

    Example: +project/reveal Museum Board=Gina
    """
    name, who = arguments.split(typed, "=", "Give the project, an equals sign, and a character.")
    standing, rival = projects.reveal(actor, name, who, known=True)
    return reply(f"{rival} knows of {standing.label}, and may work against it.")


@PROJECT.switch("hide", role=Role.STORYTELLER)
def hide(actor: Actor, typed: str) -> Screen:
    """+project/hide <project>=<character>

    Undoes /reveal. Their orders against it lapse.

    Example: +project/hide Casino=Mack
    """
    name, who = arguments.split(typed, "=", "Give the project, an equals sign, and a character.")
    standing, rival = projects.reveal(actor, name, who, known=False)
    return reply(f"{rival} is no rival of {standing.label}.")


def _put_to_work(actor: Actor, typed: str, *, against: bool) -> Screen:
    name, rest = arguments.split(typed, "=", "Give the project, an equals sign, and an asset.")
    which, text = arguments.split_optional(rest, ":")
    repeating = _REPEATING.fullmatch(which[:200])
    which = repeating[1] if repeating else which
    done = projects.work(actor, name, which, text, against=against, repeats=bool(repeating))
    return order_screens.written(done, "Saved")
