"""A storyteller's verbs for adding and removing organisations and backgrounds."""

from dataclasses import replace

from influence.core import limits
from influence.core.actor import Role
from influence.errors import Refusal
from influence.rulesets.backing.rules import catalogue
from influence.rulesets.backing.rules.state import (
    RULESET,
    Background,
    Backing,
    Loan,
    Organisation,
    Request,
    Ruling,
    Standing,
)
from influence.text import names
from influence.text.marks import mention


@RULESET.verb("organisation", "organization", role=Role.STORYTELLER)
def organisation(turn: Backing, *, name: str) -> None:
    """+influence/staff organisation <name>

    Adds an organisation. Only those whom it backs learn of it.

    Example: +influence/staff organisation House Ledaal
    """
    name = limits.one_line(name, limits.NAME_LENGTH, "The name")
    taken = {names.fold(catalogue.bare(each)) for each in catalogue.organisations(turn)}
    if "/" in name or names.fold(catalogue.bare(name)) in taken:
        raise Refusal("That name is taken, or holds a slash. Choose another.")
    turn.put(Organisation(name=name))
    turn.say(
        f"{name} is now an organisation. Back someone in it with "
        f"{mention('+influence/staff rate')}."
    )


@RULESET.verb("background", role=Role.STORYTELLER)
def background(turn: Backing, *, name: str, loan: bool = False) -> None:
    """+influence/staff background <name> [loan]

    Lets anyone requisition another background. It is used up, unless it is a loan. Give the verb
    again to change that.

    Example: +influence/staff background Familiar loan
    """
    name = limits.one_line(name, limits.NAME_LENGTH, "The name")
    if names.fold(name) == "loan":
        raise Refusal("The name is missing. Put it before the word loan.")
    if set(name) & set("/:()"):
        raise Refusal("A background's name cannot hold a slash, colon or bracket. Choose another.")
    if names.fold(name) in map(names.fold, turn.rules.backgrounds):
        raise Refusal(f"{name} is in the house rules already. Change it there.")
    added = turn.put(replace(turn.get(Background, name) or Background(name=name), loan=loan))
    turn.say(f"{added.name} can be requisitioned, and is {'a loan' if loan else 'used up'}.")


@RULESET.verb("remove", role=Role.STORYTELLER)
def remove(turn: Backing, *, name: str) -> None:
    """+influence/staff remove <organisation or background>

    Removes one that was added in play, once no one has Backing in it, holds it or waits for it.

    Example: +influence/staff remove Familiar
    """
    added: list[Organisation | Background] = [*turn.all(Organisation), *turn.all(Background)]
    gone = names.pick(
        name,
        {each.name: each for each in added},
        "Storytellers have added no organisation or background",
        "The others are in the house rules.",
    )

    def refers_to_it(record: Standing | Loan | Request | Ruling) -> bool:
        if isinstance(gone, Organisation):
            return record.organisation == gone.name
        return not isinstance(record, Standing) and record.what.partition(":")[0] == gone.name

    standings = list(filter(refers_to_it, turn.all(Standing)))
    held: list[Standing | Loan | Request] = [each for each in standings if each.backing]
    held += [*filter(refers_to_it, turn.all(Loan)), *filter(refers_to_it, turn.all(Request))]
    if held:
        raise Refusal(
            f"{gone.name} is in use. Rate its people at 0, and end its loans and requests, first."
        )
    for record in (gone, *standings, *filter(refers_to_it, turn.all(Ruling))):
        turn.drop(record)
    turn.say(f"{gone.name} is removed.")
