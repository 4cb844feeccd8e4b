"""A player's settings for messages and time, and the page that every mail links to for stopping."""

from collections.abc import Iterator

from influence.characters import zones
from influence.core.actor import Actor
from influence.outside import routes, screens, subscribers
from influence.outside.models import Subscriber
from influence.text.screens import Screen, Text, reply
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, Go, View, page
from influence.web.parts import Card, cards
from influence.web.visits import Visit


@page("notifications/", "+influence", menu=(OWN, 95, "Notifications"))
def notifications(visit: Visit) -> View:
    subscriber = subscribers.of(visit.actor)
    sends = routes.mail_sender() or routes.can_mention()
    return cards(
        "Notifications",
        _email(visit, subscriber) if routes.mail_sender() else None,
        _discord(visit, subscriber) if routes.can_mention() else None,
        _kinds(visit, subscriber) if sends else None,
        _own_time(visit),
        lede="" if sends else "This game sends no email, and posts to no Discord channel.",
    )


notifications.stands_for({"+influence/notify": "Notifications", "+influence/timezone": "Time zone"})


@page("notifications/stop/<str:token>/", None)
def stop_mail(visit: Visit, token: str) -> View:
    """It needs no sign-in, and acts only on a press, since mail scanners open links."""

    def stop() -> Go:
        subscribers.stop_by_link(token)
        return Go(visit.request.path)

    if subscribers.with_stop_token(token) is None:
        return cards("Stop the mail", Card("", [Text("No more mail goes with this link.", "good")]))
    button = Form(visit, "stop", "Stop the mail", stop, showing=None)
    return cards("Stop the mail", Card("", [Text("This forgets your address.")], [button]))


def _email(visit: Visit, subscriber: Subscriber) -> Card:
    about = Text("A mail says only that something waits, and comes only if you have not read it.")
    state = Text(screens.email(visit.actor, subscriber), label="Address:")
    return Card("Email", [state, about], list(_email_forms(visit, visit.actor, subscriber)))


def _email_forms(visit: Visit, actor: Actor, subscriber: Subscriber) -> Iterator[Form]:
    def ask(to: str) -> Screen:
        return reply(screens.code_sent(subscribers.ask_for_code(actor, to)).blocks[0])

    def confirm(code: str) -> str:
        return screens.confirmed(subscribers.confirm(actor, code))

    def stop() -> str:
        subscribers.stop_mail(actor)
        return screens.MAIL_STOPPED

    if subscribers.code_is_live(subscriber, actor.now):
        box = {"code": fields.line("The code in the mail")}
        yield Form(visit, "code", "Confirm", confirm, box, showing=None)
    box = {"to": fields.line("A new address" if subscriber.email else "Your address")}
    yield Form(visit, "email", "Send a code", ask, box, showing=None)
    if subscriber.email:
        yield Form(visit, "unmail", "Stop the mail", stop, showing=subscriber.email)


def _discord(visit: Visit, subscriber: Subscriber) -> Card:
    def save(user: str) -> str:
        subscribers.set_discord(visit.actor, user)
        return f"You will {'' if user else 'not '}be mentioned in the city's channel."

    box = fields.line("Your user ID", subscriber.discord_id, required=False, hint="Blank for none.")
    about = Text("Everyone who asks is mentioned alike, and only for public events.")
    return Card(
        "Discord", [about], [Form(visit, "discord", "Save", save, {"user": box}, showing=None)]
    )


def _kinds(visit: Visit, subscriber: Subscriber) -> Form:
    def save(kinds: list[str], whole: bool = False) -> str:
        subscribers.set_kinds(visit.actor, on=kinds, off=offered)
        subscribers.set_whole_reports(visit.actor, whole and "report" in kinds)
        return "Saved."

    offered = subscribers.kinds(visit.actor)
    chosen = [kind for kind in offered if kind not in subscriber.muted]
    boxes = {"kinds": fields.several("Tell me when", offered, chosen)}
    if subscriber.email:
        label = "Mail my whole reports, secrets and all"
        boxes["whole"] = fields.tick(label, initial=subscriber.whole_reports)
    shown = (subscriber.muted, subscriber.email, subscriber.whole_reports)
    return Form(visit, "kinds", "Save my choices", save, boxes, showing=shown, title="What to send")


def _own_time(visit: Visit) -> Card:
    def save(zone: str) -> str:
        zones.choose(visit.actor, zone)
        return f"You are shown deadlines in {zones.of(visit.actor.id)} time."

    own, hint = zones.chosen(visit.actor.id), "Blank for the game's own."
    box = {"zone": fields.line("Time zone", own, required=False, hint=hint, among=zones.places())}
    form = Form(visit, "zone", "Set the zone", save, box, showing=None)
    return Card("Your own time", screens.own_time(visit.actor).blocks, [form])
