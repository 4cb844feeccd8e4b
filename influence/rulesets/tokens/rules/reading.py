"""Looking up a pool by its name, or by half of it."""

import re
from typing import get_args

from influence.cycles.seam import Person
from influence.errors import Refusal
from influence.rulesets.tokens.rules import pools
from influence.rulesets.tokens.rules.numbers import Mode
from influence.rulesets.tokens.rules.state import Pool, Tokens
from influence.text import names
from influence.text.arguments import UsageError
from influence.text.words import listed


def own_pool(turn: Tokens, who: Person, typed: str) -> Pool:
    """Half of a pool's name will do where that leaves one pool, but a mode is never guessed."""
    sphere, mode = _sphere_and_mode(turn, typed)
    mine = [pool for pool in turn.all(Pool, who) if pool.rank or pool.bonus]
    if mode != "overt":
        pools.require_visible(turn, who)
    elif pools.is_hidden(turn, who):
        mine = [pool for pool in mine if pool.mode == "overt"]
    if not mine:
        raise Refusal(f"{turn.name(who)} has no Influence. A storyteller grants it.")
    found = [
        pool
        for pool in mine
        if names.fold(sphere) in ("", names.fold(pool.sphere)) and mode in (None, pool.mode)
    ]
    if len(found) != 1:
        problem = "Say which pool" if found else "There is no Influence in that pool. Choose"
        raise Refusal(f"{problem}: {listed((pool.pool for pool in found or mine), 'or')}.")
    return found[0]


def any_pool(turn: Tokens, who: Person, typed: str) -> Pool:
    """Reads a pool, which the character need not have yet if it is named in full."""
    sphere, mode = _sphere_and_mode(turn, typed)
    if sphere and mode:
        return pools.of(turn, Pool(character=who, sphere=sphere, mode=mode))
    held = (names.fold(each.sphere) for each in turn.all(Pool, who))
    if pools.is_hidden(turn, who) or names.fold(sphere) not in held:
        named = sphere or turn.rules.spheres[0]
        raise UsageError(f"Name the pool in full, as in {named}/overt or {named}/covert.")
    return own_pool(turn, who, typed)


def _sphere_and_mode(turn: Tokens, typed: str) -> tuple[str, Mode | None]:
    words = re.findall(r"[^\s/:,]+", typed)
    modes: list[Mode] = [mode for word in words for mode in get_args(Mode) if _means(word, mode)]
    if len(set(modes)) > 1:
        raise UsageError("A pool is overt or covert. Give one of the two.")
    rest = " ".join(word for word in words if not any(_means(word, mode) for mode in modes))
    known = {sphere: sphere for sphere in turn.rules.spheres} | turn.rules.aliases
    fix = f"There are {listed(turn.rules.spheres)}."
    sphere = names.pick(rest, known, "There is no sphere", fix) if rest else ""
    return sphere, next(iter(modes), None)


def _means(word: str, mode: str) -> bool:
    return len(word) > 1 and mode.startswith(word.lower())
