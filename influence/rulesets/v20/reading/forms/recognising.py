"""Tells a form from a request that only talks about one. The body decides, not the title."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Literal

from influence.rulesets.v20.reading.forms import (
    asides,
    casting,
    layout,
    loose,
    sections,
    shares,
    sums,
)
from influence.rulesets.v20.reading.forms.layout import Form
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.meaning import UNREAD
from influence.text.fields import without_asides
from influence.text.names import plain_punctuation

Verdict = Literal["form", "maybe", "no"]
Said = Mapping[str, str]

_ABOUT_ORDERS = re.compile(
    r"\b(?:inf|influences?|downtimes?|dt|submissions?|orders|actions?|cycle"
    r"|this (?:month|window|round|turn))\b",
    re.IGNORECASE,
)
_A_FORMS_TITLE = re.compile(
    rf"{_ABOUT_ORDERS.pattern}|\b(?:turn|moves|subs?|instructions|assignments|monthly|jan(?:uary)?"
    r"|feb(?:ruary)?|march|april|june|july|aug(?:ust)?|sept(?:ember)?|oct(?:ober)?|nov(?:ember)?"
    r"|dec(?:ember)?)\b",
    re.IGNORECASE,
)
_A_TRIALS_TITLE = re.compile(r"\b(?:example|sample|draft|check)\b", re.IGNORECASE)
_A_QUESTIONS_TITLE = re.compile(
    r"\?|\b(?:(?<!and a )(?<!and )(?<![&+] )questions?(?! (?:and|[&+]) )|help|how|clarif\w+"
    r"|advice|confus\w+)\b",
    re.IGNORECASE,
)
_NOT_YET = re.compile(
    r"\b(?:not (?:\w+ ){0,3}(?:submission|submitting)|before i (?:\w+ )?(?:submit|send|file)"
    r"|(?:just|only) (?:a question|asking|checking|wondering)|hypothetical\w*|(?:an|for) example"
    r"|(?:don'?t|do not) (?:file|submit|count|process) (?:this|it|these)"
    r"|(?:a|this) (?:sample|draft)"
    r"|(?:something|anything) like (?:this|that)|if i (?:were to|wrote|write|sent|submitted))\b",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"\?|\b(?:wondering|question|would (?:this|that|it)|is (?:this|that)|can i|how (?:do|would))\b",
    re.IGNORECASE,
)
_ASKS_ABOUT_IT = re.compile(
    r"\b(?:wondering|(?:this|that|it|these|if i|how)\b[^.!?]{0,200}\?)", re.IGNORECASE
)
_OF_A_FORM = re.compile(rf"resource|asset|action|dice|\b(?:{loose.KINDS})\b|%[bcx]", re.IGNORECASE)
_SECOND_ITEM = re.compile(r"\n ?2\W")
_OF_A_SCENE = re.compile(r"\b(?:scenes?|rp|logs?|plot|background|bg|xp)\b", re.IGNORECASE)
_ASKS_IF_IT_WORKS = re.compile(
    r"\b(?:would|will|is|are|does|do|can i \w+) (?:this|that|these|those|it)\b"
    r"(?! (?:the [0-9]|too late|already))[^.!?]{0,80}\?"
    r"|\bwondering\b",
    re.IGNORECASE,
)
_THE_OTHERS = re.compile(  # only one who is giving orders says what the other assets do
    r"(?:^|[.,!]\s)(?:(?:every|no)(?: ?one|body) else|the (?:others|rest))"
    r" (?:can|is|are|gets?|has)\b|\b(?:just|only) (?:the )?one(?: thing| job| item|\.)",
    re.IGNORECASE,
)
_COMMANDS = re.compile(r"\b(?:is|are) to\b|(?:^|[.,] |please )(?:have|send) ", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?](?=\s|$)")
_OF_OTHER_BUSINESS = re.compile(
    r"\b(?:xp|experience|bug|results?|outcome|write-?up|feedback|complaints?|thanks?|thank you"
    r"|last cycle|log|sheet|wrong)\b",
    re.IGNORECASE,
)
_PLAIN = 0.6
_EVIDENT = 0.85
_POSTSCRIPT = re.compile(r"^\W*(?:p\.?p?\.?s|btw|also|unrelated)\b.*", re.IGNORECASE | re.MULTILINE)


def sounds_like_orders(title: str, text: str) -> bool:
    """A test that needs no names, so most ordinary requests load nothing for it."""
    in_its_terms = (
        _A_FORMS_TITLE.search(title) or _ABOUT_ORDERS.search(text) or _OF_A_FORM.search(text)
    )
    is_set_out = _SECOND_ITEM.search(text) or sums.in_prose(text)
    return bool(in_its_terms or is_set_out) or asides.tells_of_a_deed(text)


def may_give_orders(text: str, roster: Callable[[], Roster]) -> bool:
    """A quick test that spares most ordinary requests the parser. It needs only the assets."""
    return bool(_OF_A_FORM.search(text) or roster().find(text))


def judge(form: Form, title: str, roster: Roster, *, expected: bool = False) -> Verdict:
    """`expected` says that the text came where orders do, such as a comment on a submission."""
    orders = [
        said
        for said in form.actions.values()
        if roster.find(said.get("asset") or said.get("prose", ""), lenient="asset" in said)
        or said.get("verb") == UNREAD
        or sections.of_the_kind(said.get("asset", ""), roster.assets.values())
        or (form.has_labels and "asset" in said and said.keys() & {"prose", "verb"})
    ]
    headed = bool(form.header.keys() & {"player", "window"}) and len(form.header) > 1
    if not orders:
        return "form" if headed and form.header.keys() & {"brokering", "resources"} else "no"
    verdict = _by_its_manner(form, orders, title, roster, headed=headed, expected=expected)
    is_declared = form.has_labels or headed or layout.title_in(title)
    if verdict == "form" and not (is_declared or _bears_it_out(orders, title, roster)):
        return "maybe"
    return verdict


def _bears_it_out(orders: Sequence[Said], title: str, roster: Roster) -> bool:
    """Thanks, complaints and XP spends name assets too, and must not replace their orders."""
    evident = (
        said
        for said in orders
        if _fitness(said, roster) >= _EVIDENT or asides.is_unchanged(said.get("prose", ""), roster)
    )
    needed = 2 if _OF_OTHER_BUSINESS.search(f"{title} {orders[0].get('prose', '')}") else 1
    return len(list(islice(evident, needed))) == needed


def _by_its_manner(
    form: Form, orders: Sequence[Said], title: str, roster: Roster, *, headed: bool, expected: bool
) -> Verdict:
    remarks = plain_punctuation("\n".join(form.remarks))
    if _NOT_YET.search(remarks) or _A_TRIALS_TITLE.search(title):
        return "maybe"
    if form.has_labels and (headed or len(orders) > 1) and not _A_QUESTIONS_TITLE.search(title):
        return "form"
    prose = [plain_punctuation(said.get("prose", "")) for said in orders]
    everything = " ".join([remarks, *prose])
    titled = expected or bool(_A_FORMS_TITLE.search(title))
    # The model is slow, so it weighs only as many actions as the verdict needs.
    is_plain = partial(_is_plain, roster=roster)
    is_firm = any(is_plain(said) for said in orders if not _is_a_question(said))
    has_a_plain_one = is_firm or any(map(is_plain, orders))
    if _A_QUESTIONS_TITLE.search(title):
        is_sent = (
            headed and "?" not in without_asides(title)
        ) or "?" not in f"{title} {everything}"
        return "form" if is_sent and is_firm and sum(map(is_plain, orders)) > 1 else "maybe"
    is_a_scene = _OF_A_SCENE.search(title)
    if is_firm and len(orders) > 1 and not (is_a_scene or _ASKS_IF_IT_WORKS.search(remarks)):
        return "form"  # several orders outweigh a question about other things
    if has_a_plain_one and _THE_OTHERS.search(everything) and "?" not in remarks:
        return "form"
    counted = any(said.keys() & {"dice", "influence"} for said in orders)
    counted = counted or any(map(sums.in_prose, prose))
    counted = counted or any(shares.in_text(everything, roster))
    asks = (_ASKS_ABOUT_IT if titled else _ASKS).search(_POSTSCRIPT.sub("", remarks))
    if headed or (len(orders) > 1 and (counted or titled)):
        return "form" if not all(map(_is_a_question, orders)) else "maybe"
    if not asks and titled and counted and not _NOT_YET.search(everything):
        return "form"  # "Can Owl tail Bo? He has my Influence." is only a polite order
    if asks or (not form.has_labels and any(map(_is_a_question, orders))):
        return "maybe" if titled or counted or form.has_labels or has_a_plain_one else "no"
    if titled or counted or form.has_labels:
        return "form"
    is_told = _ABOUT_ORDERS.search(everything) or (_COMMANDS.search(prose[0]) and not is_a_scene)
    # One sentence may as well be a complaint about an order.
    is_clear = len(orders) > 1 or (is_firm and orders[0].get("verb") != UNREAD)
    return "form" if is_told and is_clear else "maybe"


def _is_plain(said: Said, roster: Roster) -> bool:
    return _fitness(said, roster) >= _PLAIN


def _fitness(said: Said, roster: Roster) -> float:
    """The model's chance that it is something that its asset can do."""
    named = roster.find(said.get("asset", ""), lenient=True)
    asset = roster.assets.get(named[0].name) if named else None
    return casting.fitness(said.get("prose", ""), asset, roster) if asset else 0


def _is_a_question(said: Said) -> bool:
    """Only the words up to the end of the asset's own sentence can ask if its order is allowed."""
    text = plain_punctuation(said.get("prose", ""))
    end = _SENTENCE_END.search(text, max(0, text.find(said.get("asset", ""))))
    return asides.asks_the_staff(text[: end and end.end()]) or bool(_NOT_YET.search(text))
