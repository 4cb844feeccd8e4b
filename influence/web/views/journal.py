"""What has come of a player's orders under the rulesets on the seam, and the proof of the dice."""

from influence.cycles.ledger import journals, screens, weeks
from influence.errors import Refusal
from influence.web.pages import OWN, View, or_missing, page
from influence.web.visits import Visit


@page("journal/", "+influence", menu=(OWN, 40, "Journal"))
def journal(visit: Visit) -> View:
    number = visit.number("page") or 1
    entries, more = journals.page(visit.actor, "", number)
    ago = visit.number("weeks") or 0
    with or_missing():
        proof = weeks.proof(visit.actor, ago)
    context = {
        "ago": ago,
        "has_earlier": _has_proof(visit, ago + 1),
        "screen": screens.report("", entries[::-1], "") if entries else None,
        "proof": screens.proof(proof, f"+influence/verify week {ago + 1}"),
        "page": number,
        "more": more,
    }
    return View("journal.html", "Your journal", context)


journal.stands_for({"+influence/report": "Journal"})


def _has_proof(visit: Visit, weeks_ago: int) -> bool:
    try:
        return bool(weeks.proof(visit.actor, weeks_ago))
    except Refusal:
        return False
