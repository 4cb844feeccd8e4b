"""+influence/notify and +influence/timezone."""

import re

from influence.characters import zones
from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.outside import screens, subscribers
from influence.text import arguments, names
from influence.text.screens import Screen, Text, reply

INFLUENCE = Command("+influence")

_OFF = ("off", "none", "no", "stop")
_WHAT_AND_VALUE = re.compile(r"([^\s=]*)[\s=]*(.*)", re.DOTALL)
_SETTINGS = {"email": "email", "mail": "email", "code": "code", "confirm": "code"}
_SETTINGS |= {"discord": "discord", "whole": "whole"}
# Values that need no name in front.
_SELF_EVIDENT = {
    "discord": r"<?@?!?[0-9]{17,20}>?",
    "email": r"[^\s=]+@[^\s=]+",
    "code": rf"[0-9a-fA-F]{{{2 * subscribers.CODE_BYTES}}}",
}


@INFLUENCE.switch("notify", "notifications")
def notify(actor: Actor, typed: str) -> Screen:
    """+influence/notify [<setting>=<value>]

    Chooses how you hear from the game while you are logged out. Give email=<address>, and then
    the code=<code> that is mailed to you. A mail says only that something waits, unless you give
    whole=on. Give discord=<your user ID> to be mentioned in the city's channel, for public events
    only. Any of those, or any kind of message, can be set to off; and "off" alone stops them all.

    Example: +influence/notify
    Example: +influence/notify reminder=off
    """
    if not typed:
        return screens.overview(actor)
    if typed.lower() in _OFF:
        subscribers.stop_mail(actor)
        subscribers.set_discord(actor, "")
        return _done("You will be sent nothing outside the game.")
    what, value = _setting(actor, typed)
    is_off = value.lower() in _OFF
    if what == "email" and is_off:
        subscribers.stop_mail(actor)
        return _done(screens.MAIL_STOPPED)
    if what == "email":
        return screens.code_sent(subscribers.ask_for_code(actor, value))
    if what == "code":
        return _done(screens.confirmed(subscribers.confirm(actor, value)))
    if what == "discord":
        subscribers.set_discord(actor, "" if is_off else value)
        return _done(f"You will {'not ' * is_off}be mentioned in the city's channel.")
    wanted = not is_off and arguments.yes_or_no(value, what)
    if what == "whole":
        subscribers.set_whole_reports(actor, wanted)
        return _done(screens.WHOLE if wanted else "Mails will say only that something waits.")
    subscribers.set_kinds(actor, on=[what] * wanted, off=[what] * (not wanted))
    return _done(f"You will {'not ' * (not wanted)}hear when {subscribers.kinds(actor)[what]}.")


@INFLUENCE.switch("timezone", "tz")
def timezone(actor: Actor, typed: str) -> Screen:
    """+influence/timezone [<zone>|off]

    Shows deadlines in your own time. Give a zone, or the city in its name. It also gives the
    address of a calendar that your phone can subscribe to.

    Example: +influence/timezone Europe/London
    """
    if typed:
        zones.choose(actor, "" if typed.lower() in (*_OFF, "game", "default") else typed)
    return screens.own_time(actor)


def _setting(actor: Actor, typed: str) -> tuple[str, str]:
    for what, pattern in _SELF_EVIDENT.items():
        if re.fullmatch(pattern, typed):
            return what, typed
    word, value = _WHAT_AND_VALUE.findall(typed)[0]
    kinds = {name: kind for kind in subscribers.kinds(actor) for name in (kind, f"{kind}s")}
    what = names.pick(word, _SETTINGS | kinds, "There is no setting")
    return what, arguments.required(value, f"Give a value for {what}.")


def _done(text: str) -> Screen:
    return reply(Text(text, "good"))
