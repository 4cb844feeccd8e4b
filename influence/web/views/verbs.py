"""Giving an order under a ruleset on the seam. The form is drawn from each verb's help."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404

from influence.cycles.ledger import orders
from influence.cycles.ledger.orders import Typed
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam.ruleset import Verb
from influence.errors import Refusal
from influence.text.screens import Screen, refusal_screen
from influence.web.pages import View, has_ledger, page
from influence.web.visits import Visit

_COMMAND_AND_VERB = re.compile(r"\+\S+ \S+ ?")
_PROSE = re.compile(r": <([^>]+)>")
_COLON_ONWARDS = re.compile(r"\[?: .*")


@dataclass(frozen=True)
class Offered:
    game: Chosen
    verb: Verb

    @property
    def key(self) -> str:
        return f"{self.game.key} {self.verb.names[0]}"

    @property
    def id(self) -> str:
        """A storyteller's verb may share a player's name."""
        return f"{self.key}{' (staff)' * bool(self.verb.role)}"

    @property
    def usage(self) -> list[str]:
        return self._details(self.verb.help.usage)

    @property
    def examples(self) -> list[str]:
        return self._details(self.verb.help.examples)

    @property
    def prose(self) -> str:
        """What its usage calls the text after the colon, if it takes any."""
        named = (_PROSE.search(line) for line in self.verb.help.usage)
        return next((found[1] for found in named if found), "")

    def _details(self, lines: Iterable[str]) -> list[str]:
        """The part of each typed line that lies between its verb and its prose."""
        heads = (_COLON_ONWARDS.sub("", line) if self.prose else line for line in lines)
        return [rest for head in heads if (rest := _COMMAND_AND_VERB.sub("", head, count=1))]


@page("act/", "+influence", needs=has_ledger)
def act(visit: Visit) -> View:
    offered, chosen = _offered(visit), _chosen(visit)
    previewing = visit.text("do") == "update" and not chosen.verb.role
    context = {"offered": offered, "chosen": chosen, "preview": previewing and _preview(visit)}
    return View("act.html", "Give an order", context)


@act.action("update")
def redraw(visit: Visit) -> None:
    """The page previews what was sent. Nothing is stored or rolled."""


@act.action("give")
def give(visit: Visit) -> Screen:
    return Screen(orders.give(visit.actor, _typed(visit)))


def _offered(visit: Visit) -> list[Offered]:
    offered = [
        Offered(game, verb)
        for for_staff in (False, True)
        for game, verb in orders.verbs(visit.actor.role, for_staff=for_staff)
    ]
    return sorted(offered, key=lambda each: (each.verb.role, each.key))


def _chosen(visit: Visit) -> Offered:
    wanted = visit.asked("verb")
    for each in _offered(visit):
        if wanted in ("", each.id):
            return each
    raise Http404


def _typed(visit: Visit) -> Typed:
    chosen = _chosen(visit)
    line = ": ".join(filter(None, (f"{chosen.key} {visit.text('details')}", visit.text("text"))))
    return orders.read(visit.actor, line, for_staff=bool(chosen.verb.role))


def _preview(visit: Visit) -> Screen:
    try:
        return Screen(orders.preview(visit.actor, _typed(visit)))
    except Refusal as refusal:
        return refusal_screen(refusal)
