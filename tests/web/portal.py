"""The portal in the test process, and a game with something on each of its pages."""

import re
from html import unescape
from pathlib import Path

from django.test import Client

from influence.core import config
from influence.web.models import WebLink
from influence.web.pages import Page
from influence.web.visits import PASS
from tests.game import START
from tests.web.markup import Drawn, form_with

ROOT = "/influence/"
WORLD = Path(__file__).parents[1] / "forms" / "world.yaml"

# By page, addresses that show something in the sample game: to Mack, or at the desk to staff.
PAGES = {page.name: page for page in config.every_part(Page)}
ADDRESSES = {
    "city": ["city/"],
    "rules": ["rules/"],
    "stop_mail": ["notifications/stop/abc/"],
    "sign_in": ["sign-in/"],
    "link": ["link/abc/"],
    "characters": ["characters/"],
    "home": [""],
    "new_order": ["orders/new/", "orders/new/?asset=Owl"],
    "order": ["orders/1/"],
    "form": ["orders/form/"],
    "report": ["reports/", "reports/?cycle=1"],
    "absence": ["away/"],
    "dossier": ["dossier/"],
    "assets": ["assets/", "assets/?name=Jace"],
    "new_asset": ["assets/new/contact/", "assets/new/retainer/"],
    "places": ["places/"],
    "place": ["places/one/?name=Port Houston"],
    "project_list": ["projects/"],
    "project": ["projects/one/?name=Mack/Museum"],
    "partner_list": ["partners/"],
    "sharing": ["desk/sharing/"],
    "sheet": ["sheet/"],
    "notes": ["notes/"],
    "note": ["notes/4/"],
    "requests": ["requests/", "requests/?all=1", "requests/?search=due"],
    "request": ["requests/1/"],
    "notifications": ["notifications/"],
    "act": ["act/"],
    "journal": ["journal/"],
    "desk": [
        "desk/",
        "desk/?all=1",
        "desk/?all=1&cycle=1",
        "desk/?order=Mack/1@1",
        "desk/?order=Mack/1@2",
    ],
    "questions": ["desk/questions/"],
    "approvals": ["desk/approvals/"],
    "graph": ["desk/intrigue/", "desk/intrigue/?cycle=1&about=character:Gina"],
    "timeline": ["desk/out-of-action/"],
    "preview": ["desk/preview/", "desk/preview/?reader=Mack&cycle=1"],
    "held_scenes": ["desk/scenes/"],
    "amend": ["desk/amend/"],
    "corrections": ["desk/corrections/", "desk/corrections/?name=news"],
    "people": ["desk/people/"],
    "person": ["desk/people/one/?name=Mack"],
    "plot": ["desk/plot/", "desk/plot/?about=Gina"],
    "log": ["desk/log/", "desk/log/?about=Gina"],
    "rumors": ["desk/rumors/"],
    "turns": ["desk/turns/"],
    "glance": ["desk/city/", "desk/city/?area=Underworld"],
    "looking_back": ["desk/chronicle/?name=Mack", "desk/chronicle/?words=e"],
    "faction_desk": ["desk/factions/"],
    "news": ["desk/news/"],
    "calendar": ["desk/calendar/"],
}
EVERY_ADDRESS = [address for addresses in ADDRESSES.values() for address in addresses]


class Visitor:
    """With a person, signed in as a used link leaves a browser; without, a stranger."""

    def __init__(self, person=None, **options):
        self.client, self.name = Client(**options), person.character.name if person else ""
        if person:
            used = {"digest": self.name, "role": 0, "is_owner": False, "expires": START}
            WebLink.objects.get_or_create(character=person.character, defaults=used)
            session = self.client.session
            held = {"character": person.character.pk, "role": person.role, "until": 1e12}
            session[PASS] = {**held, "is_owner": False}
            session.save()

    def get(self, address, **options):
        return self.client.get(ROOT + address, **options)

    def form(self, address, button, about=None):
        """As the page draws it now, or None."""
        return form_with(self.get(address).content.decode(), button, about)

    def send(self, form, button, /, *, follow=True, **fields):
        return self.client.post(form.address, form.pressed(button, **fields), follow=follow)

    def post(self, address, do, *, about=None, **fields):
        """Opens the page, fills its form in and presses a button, even one that is not there."""
        forged = Drawn(ROOT + address, {"as": self.name, "form": do, "typed": "text"})
        return self.send(self.form(address, do, about) or forged, do, **fields)

    def sees(self, address):
        return text_of(self.get(address), 200)

    def does(self, address, do, **fields):
        return text_of(self.post(address, do, **fields), 200)

    def cannot(self, address, do, **fields):
        return text_of(self.post(address, do, **fields), 422)


def text_of(response, status):
    main = response.content.decode().partition("<main")[2]
    text = " ".join(unescape(re.sub(r"<[^>]*>", " ", "<" + main)).split())
    assert response.status_code == status, text
    return text


def whole(response):
    """All that a visitor could compare, less the tokens that are new each time."""
    html = re.sub(
        r'(csrfmiddlewaretoken|drawn)" value="\w+|action="[^"]*', "", response.content.decode()
    )
    return response.status_code, response.headers.get("Location"), html


def offered(response, name):
    """The values of a list or a set of radio buttons."""
    html = response.content.decode()
    lists = "".join(re.findall(rf'<select name="{name}".*?</select>', html, re.DOTALL))
    values = re.findall(r'<option value="([^"]*)"', lists)
    return list(map(unescape, values + re.findall(rf'radio" name="{name}" value="([^"]*)"', html)))


def with_backing(game):
    game.house_rules("rulesets: [v20, backing]")


def sample(game, words="Is it due?"):
    """Cycle 1 is published, and Mack has an order in cycle 2. `words` is all the users' prose."""
    mack, staff = game["Mack"], game.staff
    mack.does(f"+request Rent {words}={words}")
    game.load(WORLD)
    with_backing(game)
    for person, line in (
        (mack, f"+note/add Haven {words}={words}"),
        (staff, "+note/approve Mack/4"),
        (mack, f"+note/edit 4=A basement. {words}"),
        (mack, f"+influence/add Jace=gather Gina: {words}"),
        (mack, "+influence/submit"),
        (staff, f"+cycle/answer Mack/1={words}"),
        (staff, f"+cycle/news {words}"),
        (staff, f"+cycle/plot Gina={words}"),
        (staff, f"+job/reply 1={words}"),
        (staff, f"+project/start Mack/Museum=12: {words}"),
        (staff, "+influence/grant Mack=Gina/Shade"),
        (staff, "+assets/state Gina/Shade=disabled until 1 June"),
    ):
        person.does(line)
    game.play_cycle(Mack_Jace=[9])
    mack.does(f"+influence/add Jace=gather Gina: {words}")
    mack.does("+influence/submit")
    game.tick()
    return game
