"""The portal in the test process, and a game with something on each of its pages."""

import re
from html import unescape
from pathlib import Path

from django.test import Client

from influence.web.models import WebLink
from influence.web.visits import PASS
from tests.game import START

ROOT = "/influence/"
WORLD = Path(__file__).parents[1] / "forms" / "world.yaml"

# By page, addresses that show something in the sample game: to Mack, or at the desk to staff.
ADDRESSES = {
    "city": ["city/"],
    "rules": ["rules/"],
    "sign_in": ["sign-in/"],
    "link": ["link/abc/"],
    "characters": ["characters/"],
    "home": [""],
    "new_order": ["orders/new/", "orders/new/?asset=Owl"],
    "order": ["orders/1/"],
    "form": ["orders/form/"],
    "report": ["reports/", "reports/?cycle=1"],
    "dossier": ["dossier/"],
    "assets": ["assets/", "assets/?name=Jace"],
    "new_asset": ["assets/new/contact/", "assets/new/retainer/"],
    "sheet": ["sheet/"],
    "notes": ["notes/"],
    "note": ["notes/4/"],
    "requests": ["requests/", "requests/?all=1", "requests/?search=due"],
    "request": ["requests/1/"],
    "act": ["act/"],
    "journal": ["journal/"],
    "desk": ["desk/", "desk/?all=1", "desk/?order=Mack/1@1", "desk/?order=Mack/1@2"],
    "questions": ["desk/questions/"],
    "approvals": ["desk/approvals/"],
    "graph": ["desk/intrigue/", "desk/intrigue/?cycle=1&about=character:Gina"],
    "timeline": ["desk/out-of-action/"],
    "preview": ["desk/preview/", "desk/preview/?reader=Mack&cycle=1"],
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

    def post(self, address, do, *, follow=True, **fields):
        sent = {"do": do, "as": self.name, **fields}
        return self.client.post(ROOT + address, sent, follow=follow)

    def sees(self, address):
        return text_of(self.get(address), 200)

    def does(self, address, do, **fields):
        return text_of(self.post(address, do, **fields), 200)

    def cannot(self, address, do, **fields):
        return text_of(self.post(address, do, **fields), 422)


def hidden_fields(response, button):
    """Of the first form with this button: what a browser would send besides what is typed."""
    forms = response.content.decode().split("<form")[1:]
    form = next(each for each in forms if f'name="do" value="{button}"' in each)
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form.partition("</form>")[0])
    return {name: unescape(value) for name, value in found if name != "do"}


def text_of(response, status):
    main = response.content.decode().partition("<main")[2]
    text = " ".join(unescape(re.sub(r"<[^>]*>", " ", "<" + main)).split())
    assert response.status_code == status, text
    return text


def whole(response):
    """All that a visitor could compare, less the CSRF token, which is new each time."""
    html = re.sub(r'csrfmiddlewaretoken" value="\w+', "", response.content.decode())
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
        (staff, "+influence/grant Mack=Gina/Shade"),
        (staff, "+assets/state Gina/Shade=disabled until 1 June"),
    ):
        person.does(line)
    game.play_cycle(Mack_Jace=[9])
    mack.does(f"+influence/add Jace=gather Gina: {words}")
    mack.does("+influence/submit")
    game.tick()
    return game
