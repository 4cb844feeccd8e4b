"""Legal worlds of any size, generated from a seed, as the data of a world file."""

import random

AREAS = {
    "Underworld": ["Theft", "Gangs", "Forgery"],
    "Media": ["Scandals", "TV", "Blackmail"],
    "Legal": ["Courts", "Defense", "Tax Law"],
}
ACTIONS = {
    "contact": ["gather", "gather", "rumors"],
    "ally": ["act", "uncover", "cripple"],
    "spy": ["surveil", "monitor", "scout", "counterintel", "counterintel"],
    "wraith": ["surveil", "monitor", "scout"],
    "backup": ["secure", "defend", "attack", "attack"],
}
ACTIONS["retainer"] = sorted({action for actions in ACTIONS.values() for action in actions})
TRAITS = ["Wits", "Perception", "Alertness", "Dexterity", "Brawl", "Stealth", "Manipulation"]
TRAITS += ["Subterfuge", "Intelligence", "Finance", "Elusion", "Investigation"]
PROSE = "Find out who has been asking questions, and make sure that no one hears of it from us."


def city(seed, players=5, orders_each=4):
    rng = random.Random(seed)
    names = [f"P{number:04}" for number in range(players)]
    characters = {name: _character(rng, orders_each) for name in names}
    places = {f"Site {name}": _place(rng, name, names) for name in names[: max(2, players // 2)]}
    lodges = {f"Lodge {n}": {"members": names[n::3][:8]} for n in range(min(3, players))}
    world = {"characters": characters, "places": places, "organisations": lodges}
    world["orders"] = {name: _orders(rng, name, world) for name in names}
    return world


def _character(rng, assets):
    stats = {trait: rng.randint(0, 4) for trait in TRAITS}
    stats |= {"Influence": 3, "Resources": rng.randint(0, 5), "Armory": rng.randint(0, 4)}
    slots = [(kind, level) for kind in ("contact", "ally", "spy") for level in range(1, 6)]
    slots += [(kind, rng.randint(1, 5)) for kind in ("wraith", "backup", "retainer")] * 3
    rng.shuffle(slots)
    chosen = list(dict.fromkeys(slots))[:assets]
    return {
        "stats": stats,
        "areas": list(AREAS),
        "stance": rng.choice(["evade", "fight"]),
        "sees_spirits": rng.random() < 0.3,
        "knows": [],
        "assets": {f"{kind.title()}{level}": _asset(rng, kind, level) for kind, level in chosen},
    }


def _asset(rng, kind, level):
    asset = {"type": kind, "level": level, "sees_spirits": rng.random() < 0.3}
    if kind in ("contact", "ally"):
        asset["area"] = rng.choice(list(AREAS))
        asset["expertise"] = AREAS[asset["area"]][: max(0, level - 2)]
    if kind == "retainer":
        asset["stats"] = {trait: rng.randint(0, 3) for trait in TRAITS}
    elif rng.random() < 0.15:
        asset["merits"] = {"Supernatural Asset": 3}
    return asset


def _place(rng, owner, names):
    return {
        "owners": [owner],
        "guests": [guest for guest in rng.sample(names, 2) if guest != owner],
        "size": rng.randint(0, 3),
        "countermeasures": rng.randint(0, 3),
        "vigilance": rng.randint(0, 3),
    }


def _orders(rng, owner, world):
    orders, spare = [], 3
    for name, asset in world["characters"][owner]["assets"].items():
        order = {"asset": name, "action": rng.choice(ACTIONS[asset["type"]]), "text": PROSE}
        order["influence"] = rng.randint(0, spare)
        spare -= order["influence"]
        if asset.get("expertise") and rng.random() < 0.5:
            order["expertise"] = asset["expertise"][0]
        _aim(rng, owner, order, world)
        if order["action"] not in ("monitor", "secure", "counterintel", "defend"):
            if rng.random() < 0.2:
                order["difficulty"] = rng.randint(2, 10)
            if "at" not in order and rng.random() < 0.3:
                order["at"] = rng.choice(list(world["places"]))
        if rng.random() < 0.1:
            order["modifier"] = rng.randint(-8, 3)
        orders.append(order)
    return orders


def _aim(rng, owner, order, world):
    characters, action = world["characters"], order["action"]
    other = rng.choice([name for name in rng.sample(list(characters), 2) if name != owner])
    solid = [name for name, each in characters[other]["assets"].items() if each["type"] != "wraith"]
    secret = f"{other}/{rng.choice([*solid, *['Resources'] * (action == 'cripple' or not solid)])}"
    if action in ("monitor", "secure"):
        places = world["places"].items()
        friendly = [name for name, place in places if owner in place["owners"] + place["guests"]]
        if friendly:
            order["at"] = rng.choice(friendly)
            return
        order["action"] = action = "scout" if action == "monitor" else "defend"
    if action == "scout":
        order["at"] = rng.choice(list(world["places"]))
    elif action == "counterintel":
        lodges = [name for name, each in world["organisations"].items() if owner in each["members"]]
        order["target"] = rng.choice([owner, owner, other, *lodges])
    elif action == "cripple" or (
        action in ("attack", "defend", "surveil") and solid and rng.random() < 0.5
    ):
        order["target"] = secret
        characters[owner]["knows"].append(secret)
    elif action in ("gather", "rumors"):
        order["target"] = rng.choice([other, other, *list(world["organisations"])[:1]])
    elif action != "act":
        order["target"] = other
