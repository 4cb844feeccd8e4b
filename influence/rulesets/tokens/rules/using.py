"""Using the checks that an effect bought, and giving an effect up."""

from dataclasses import replace

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.tokens.rules import endings, matters, pools
from influence.rulesets.tokens.rules.events import Repaid
from influence.rulesets.tokens.rules.state import RULESET, Effect, Lead, Support, Tokens, order
from influence.text.marks import mention


@order("use")
def use(turn: Tokens, who: Person, *, matter: Effect) -> None:
    """+influence/add use [<effect>]: <skill, and what for>

    Uses one of the passed checks that you bought. A lock's checks come back each week.

    Example: +influence/add use 1: Intrusion, to get past the back door.
    """
    effect, skill, copies = matter, turn.text, matter.copies(turn.rules)
    if effect.state == "lost":
        raise Refusal(f"#{effect.number} is lost, and does nothing until you make it good.")
    if effect.state == "arranging":
        raise Refusal(
            f"#{effect.number} is not ready yet. {mention('+influence')} says when it will be."
        )
    if effect.used >= copies:
        raise Refusal(f"#{effect.number} has no checks left this week. They return on Monday.")
    pools.require(turn, effect, 0)
    effect = turn.put(replace(effect, used=effect.used + 1))
    if effect.how == "lock":
        turn.make_final()  # a refused undo could show that someone has traced it since
    check = turn.rules.label("check", effect.strength)
    left = Row("Left", f"{copies - effect.used} of {copies}")
    turn.tell(who, f"Used: {check} from #{effect.number}", left, prose=skill)
    turn.tell_staff(
        f"Used: {matters.for_desk(turn, effect)}. {skill}", *matters.people(turn, effect)
    )
    if effect.how == "burn" and effect.used == copies:
        endings.end(turn, effect, "burn")


@order("release")
def release(turn: Tokens, who: Person, *, matter: Effect | Lead) -> None:
    """+influence/add release <effect>[: <how it was repaid>]

    Ends an effect of yours, or your help with someone's lock. Locked tokens come back. Burned
    ones do only in the hours that the burn takes to arrange. A storyteller confirms that a loan has
    been repaid.

    Example: +influence/add release 1: The cuirass is back in the armoury.
    """
    effect = _effect_of(turn, matter)
    if matters.wars_over(turn, effect):
        raise Refusal(f"#{matter.number} is being fought over. Release it when the war is done.")
    if effect.state == "lost" and not turn.text:
        raise Refusal(
            f"#{matter.number} is lost, so its tokens are stuck until it is made good. Say how "
            f"you have done that: {mention(f'+influence/add release {matter.number}: <how>')}"
        )
    if effect.how == "burn":
        _call_off(turn, effect)
        return
    if not effect.is_a_debt:
        let_go(turn, effect, who)
        return
    question = f"{turn.name(who)} wants their tokens back from {matters.for_desk(turn, effect)}."
    turn.ask_staff(
        Repaid(character=effect.character, number=effect.number, asker=who),
        f"{question} Is their part repaid?\n{turn.text}".strip(),
        ("yes", "no"),
        concerns=matters.people(turn, effect),
    )
    turn.tell(who, f"A storyteller will confirm that #{matter.number} is repaid", prose=turn.text)


def bought(turn: Tokens, who: Person) -> list[Effect]:
    return [each for each in matters.visible(turn, Effect, who) if each.benefit == "check"]


def has_checks(turn: Tokens, effect: Effect) -> bool:
    is_in_reach = effect.state == "active" and not pools.of(turn, effect).cut_off
    return is_in_reach and effect.used < effect.copies(turn.rules)


def held(turn: Tokens, who: Person) -> list[Effect | Lead]:
    """Their own effects, and the locks of others that they help."""
    helped = [lead for lead in matters.visible(turn, Lead, who) if _locked_help(turn, lead)]
    return [*matters.visible(turn, Effect, who), *helped]


def is_at_peace(turn: Tokens, matter: Effect | Lead) -> bool:
    """A helper is not told of a war over what they help, so their list does not change."""
    return isinstance(matter, Lead) or not matters.wars_over(turn, matter)


def _effect_of(turn: Tokens, matter: Effect | Lead) -> Effect:
    return turn.all(Effect, matter.owner, matter.target)[0] if isinstance(matter, Lead) else matter


@RULESET.on(Repaid)
def judge_repayment(turn: Tokens, event: Repaid) -> None:
    if effect := turn.get(Effect, event.character, event.number):
        if turn.text == "yes":
            let_go(turn, effect, event.asker)
        else:
            turn.tell(event.asker, f"Not yet repaid: {effect.what(turn.rules)}")


def let_go(turn: Tokens, effect: Effect, who: Person) -> None:
    if who != effect.character:
        _withdraw_help(turn, effect, who)
        return
    endings.end(turn, effect, "free")
    turn.tell(who, f"Released: {matters.title(turn, effect)}", pools.left(turn, effect))


def _call_off(turn: Tokens, burn: Effect) -> None:
    """A burn is refunded only while it is fresh, and has not met anyone in a clash."""
    fresh = burn.refundable_until and turn.now < burn.refundable_until and not burn.watchers
    endings.end(turn, burn, "refund" if fresh else "burn")
    fate = "They come back." if fresh else "They are spent, and recover as burned tokens do."
    heading = f"{'Called off' if fresh else 'Given up'}: {matters.title(turn, burn)}"
    turn.tell(burn.character, heading, Row("Tokens", fate), pools.left(turn, burn))


def _locked_help(turn: Tokens, lead: Lead) -> bool:
    given = turn.all(Support, lead.character, lead.owner, lead.target)
    effect = turn.get(Effect, lead.owner, lead.target)
    return bool(lead.invited and given and effect and effect.how == "lock")


def _withdraw_help(turn: Tokens, effect: Effect, who: Person) -> None:
    for support in turn.all(Support, who, effect.character, effect.number):
        turn.drop(support)
        effect = turn.put(replace(effect, help=effect.help - support.weight))
        turn.tell(who, "You withdraw your help", pools.left(turn, support))
    now = Row("Now", effect.what(turn.rules))
    turn.tell(effect.character, f"{turn.name(who)} no longer helps with #{effect.number}", now)
