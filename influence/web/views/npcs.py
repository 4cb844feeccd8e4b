"""Taking over an NPC, on the page of corrections."""

from influence.npcs import services
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import panel
from influence.web.visits import Visit


@panel("corrections")
def taking_over(visit: Visit) -> dict[str, Form]:
    def take(name: str) -> str:
        npc, dropped = services.take_over(visit.actor, name)
        return f"You now run {npc.name}." + " Any orders in the open window are dropped." * dropped

    names = [npc.name for npc in services.orphans(visit.actor)]
    if not names or "+npc" in visit.locked:
        return {}
    note = "If you also play, its orders in the open window are dropped unread."
    box, title = {"name": fields.choice("Which", names)}, "Take over a former storyteller's NPC"
    return {
        "take": Form(visit, "take", "Take it over", take, box, showing=None, title=title, note=note)
    }
