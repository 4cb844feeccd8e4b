"""A form's lines, each as a labelled field, a numbered heading or loose text."""

import csv
import re
from collections.abc import Iterator

from influence.text import fields
from influence.text.fields import Field
from influence.text.names import plain_punctuation
from influence.text.words import NUMBERS

# The keys of lines that have no label. MORE adds to the action's words.
LOOSE, LITERAL, RULE, MORE, REMARK = "", "literal", "rule", "more", "remark"

Column = tuple[str | None, str]  # its key, and its label as typed

_SPELLINGS = {
    "title": "title,title of +request,title of request,subject,re",
    "player": "player name,player,character,character name,char,pc,pc name,from",
    "window": "influence submission window,submission window,window,dates,cycle,period,"
    "influence window,influence cycle",
    "brokering": "power brokering used,power brokering,brokering,brokering used,pb,pb used",
    "resources": "resources used,resources,using resources,hires",
    "explanation": "explanation,explain,expl",
    "name": "name",
    "asset": "resource name,resource,asset,asset name,name of resource,who,agent,npc,"
    "contact name,ally name,spy name,retainer name,res,res name,asset used,actor,"
    "assigned to,assignee,owner",
    "type": "type of resource,resource type,type,asset type,type of asset,kind,background",
    "area": "area of influence,areas of influence,area,aoi,influence area,sphere",
    "expertise": "area of expertise,areas of expertise,expertise,aoe,specialty,spec,exp",
    "verb": "action type,type of action,kind of action",
    "target": "target,targets,against",
    "location": "location,place,where,at",
    "influence": "influence dice,influence,influence used,influence dice used,inf,infl,inf dice,"
    "influence die,influence spent,influence added,influence allocated,extra dice,"
    "bonus dice",
    "marks": "options,damage",
    "prose": "action,actions,orders,order,task,description,details,action description,what,goal,"
    "plan,objective,mission,job,assignment,instructions,doing,does,intent,request,action taken",
    "dice": "expected dice,dice,dice expected,pool,dice pool,expected pool,expected,roll,"
    "expected roll,total dice,exp dice,expected dice pool,total,total pool,dice total",
    "base": "base,base dice,base pool",
}
LABELS = fields.Labels(_SPELLINGS, lambda label: _by_its_shape(label))

_UNMISTAKABLE = (
    "player name|influence submission window|power brokering used|resources used|resource name|"
    "type of resource|areas? of influence|areas? of expertise|expected dice"
)
_WITHOUT_A_COLON = re.compile(rf"({_UNMISTAKABLE})(?: +|$)", re.IGNORECASE)
_ANY_LABEL = "|".join(re.escape(label) for each in _SPELLINGS.values() for label in each.split(","))
_INNER_LABEL = re.compile(
    r"(?<![\w'-])(?=[^:]{1,50}:)"  # the labels are tried only near a colon
    r"(?:(?P<not_a_label>take (?:an )?action|(?:attack|defend) target|secure location"
    r"|their areas? of \w+)"
    rf"|(?P<sure>{_UNMISTAKABLE})"
    r"|(?P<likely>action #?[0-9]{1,2}|action|explanation|target|location|influence dice|dice|type)"
    rf"|{_ANY_LABEL}) ?:",
    re.IGNORECASE,
)
_NUMBERS = NUMBERS[1:11]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_SPELLED = {word: n for words in (_NUMBERS, _ORDINALS) for n, word in enumerate(words, 1)}
_HEADING = re.compile(
    rf"[\[<]*\s?(?:(?:(?:influence )?action|order|act|task|job|item)\s{{0,3}}(?:#|no\.?)?\s?"
    rf"([0-9]{{1,3}}|{'|'.join(_NUMBERS)})"
    r"(?: ?(?:of|/) ?[0-9]{1,2})?"
    rf"|({'|'.join(_ORDINALS)}|[0-9](?:st|nd|rd|th)) action|([0-9]{{1,2}})(?=[.):]?\s*$))"
    r"[\s*_=~#<>\]]{0,80}(?:$|(?=\()|[-:.)|/]+[\s*_=~#>-]*|(?<=[0-9\]] )(?=(?-i:[A-Z])))",
    re.IGNORECASE | re.ASCII,
)
# The blank form's instructions, which people leave in.
_PROMPTS = re.compile(
    r"(?:(?:explain here (?:how|if) you are using your (?:power brokering, if at all|resources, "
    r"and how)|explain in detail (?:which contact/ally/spy you are hiring with your resources, "
    r"their areas of influence and expertise|the action that you would like this resource to be "
    r"taking)|how many dice you expect to roll|include area of expertise and influence dice"
    r"|name of the resource taking the action|their areas? of (?:influence|expertise)"
    r"|ally/contact/retainer/spy|mm/dd/yyyy\W{1,5}mm/dd/yyyy|y(?:es)? ?/ ?no?\b)[\s.?:-]*)+",
    re.IGNORECASE,
)
_NUMBERED_LABEL = re.compile(r"(.+?) ?#?[0-9]{1,2}")
_INFLUENCE_LABEL = re.compile(
    r"(?:[a-z]+ (?:from|of) |[+#] ?|extra |added )?inf(?:luence)?(?: dic?e)?"
    r"(?: (?!saved|banked|unused|reserved)[a-z]+ed| spend| cost| points?| bonus| here| to \w+)?"
)
_INFLUENCE = re.compile(r"\binf(?:luence)?\b", re.IGNORECASE)
_RULE = re.compile(r"[\s=_*~#|+:.\u2500-\u257f\u2013\u2014-]*")
_ASIDE = re.compile(r"\(([^()]*)\)")
_ROW = re.compile(r"\s*[|\u2502]\s*|\t+| {2,}")
_PLAIN_COLUMNS = ("", "#", "no", "no.", "item", "notes", "level", "lvl")
_AS_A_COLUMN = {"name": "asset", "title": "target"}
_MARKER = re.compile(r"\(?(?:[0-9]{1,2}|[a-hA-H])[.)]\s+")
_BARE_NUMBER = re.compile(r" ?([1-9])(?= (?!di[ce]|inf|to |on |for )[a-z])", re.IGNORECASE)
_CELL = re.compile(r"[|\u2502\t]")
# Spaces, colours and escapes, as players of softcode games type them by habit.
_SPACING = re.compile(r"%b|\[space\([0-9]{1,3}\)\]", re.IGNORECASE)
_COLOUR = re.compile(r"%[cx](?:<[^<>]{1,20}>|[hnuifxrgybmcw])|\[repeat\(.,[0-9]{1,3}\)\]", re.I)
_WRAPPED = re.compile(r"\[(?:ansi\([^,()]{1,20},|center\()([^\[\]]*?)(?:,[0-9]+(?:,.)?)?\)\]")
_AS_CODE = re.compile(r"(?<!\S)`([^`]{1,30})`(?!\w)")
_ODD_MARKER = re.compile(r"^ ?([1-9])(?:\.\)|/) +(?=[^\W\d])")
_ESCAPED = re.compile(r"[\\%]([,;:()\[\]{}])")


def read(text: str) -> Iterator[Field]:
    """One field for each line. A heading's key is its number."""
    columns: list[Column] = []
    for typed in _with_stops(text.split("\n")):
        # A row of a table may start with the bar that otherwise marks a line as text.
        if not columns and fields.is_literal(typed) and not _header(typed):
            yield Field(LITERAL, typed.strip()[len(fields.LITERAL) :])
            continue
        line = _without_softcode(typed).rstrip()
        if _RULE.fullmatch(line):
            yield Field(RULE if line.strip(" >") else LOOSE, "")
        elif header := _header(line):
            columns = header
            odd = [each for _, each in header if "(" in each or not LABELS.key(each.rstrip(":"))]
            yield from (Field(REMARK, each) for each in odd if each.lower() not in _PLAIN_COLUMNS)
        elif columns and len(cells := _cells(line, len(columns))) > 1:
            yield from _row(columns, cells)
        else:
            columns = []
            parts = [_read_line(part) or Field(LOOSE, part) for part in _unjoined(line)]
            yield from _with_its_words(parts)


def written(label: str, text: str) -> str:
    """A field that reads back as it is, even if its first line looks like more of the form."""
    line = fields.written(label, text).partition("\n")[0]
    plain = [each.inline for each in read(line)] == [text.partition("\n")[0].strip()]
    return fields.written(label, text if plain else f"\n{text}")


def _with_its_words(parts: list[Field]) -> list[Field]:
    """In "Follow Bo home. Assignee: Owl", the words before the labels are the action's."""
    first, *rest = parts
    is_assigned = any(each.key == "asset" and " " not in each.label for each in rest[:1])
    has_words = first.key == LOOSE and len(first.inline.split()) > 2
    if is_assigned and has_words and not any(each.key == "prose" for each in rest):
        return [Field("0", ""), rest[0], Field(MORE, first.inline), *rest[1:]]
    return parts


def _by_its_shape(label: str) -> str | None:
    if _INFLUENCE_LABEL.fullmatch(label):
        return "influence"
    numbered = _NUMBERED_LABEL.fullmatch(label)
    return "asset" if numbered and LABELS.key(numbered[1]) == "asset" else None


def _with_stops(typed: list[str]) -> list[str]:
    """Makes "1. Owl" of "1 Owl", where the lines count up and so are no amounts of dice."""
    starts = [(n, bare) for n, line in enumerate(typed) if (bare := _BARE_NUMBER.match(line))]
    if len(starts) > 1 and all(int(bare[1]) == n for n, (_, bare) in enumerate(starts, 1)):
        for n, bare in starts:
            typed[n] = f"{bare[1]}.{typed[n][bare.end() :]}"
    return typed


def _without_softcode(line: str) -> str:
    line = _WRAPPED.sub(r"\1", _COLOUR.sub("", _SPACING.sub(" ", line)))
    line = _ODD_MARKER.sub(r"\1) ", _AS_CODE.sub(r"(\1)", line))
    return _ESCAPED.sub(r"\1", line)


def _cells(line: str, wanted: int = 0) -> list[str]:
    line = line.strip(" ").removeprefix("|").removesuffix("|")
    cells = _CELL.split(line)
    if len(cells) == 1 and "," in line and "  " not in line:
        cells = next(csv.reader([line], skipinitialspace=True))
        wanted = wanted or len(cells)
    return [cell.strip() for cell in (cells if len(cells) == wanted else _ROW.split(line.strip()))]


def _header(line: str) -> list[Column]:
    """A table's columns, if this line is its first row."""
    cells = _cells(line)
    if not 2 <= len(cells) <= 12 or any(len(cell) > 30 or ":" in cell[:-1] for cell in cells):
        return []
    keys = [
        LABELS.key(cell.rstrip(":")) or ("influence" if _INFLUENCE.search(cell) else None)
        for cell in cells
    ]
    odd = [n for n, cell in enumerate(cells) if not keys[n] and cell.lower() not in _PLAIN_COLUMNS]
    may_guess = _CELL.search(line) and len(keys) - keys.count(None) > 1
    for needed in (("asset", "name"), ("prose", "verb")):
        if not any(key in needed for key in keys):
            if not (odd and may_guess):
                return []
            keys[odd.pop(0)] = needed[0]  # under a label of the player's own, such as "Minion"
    return list(zip(keys, cells, strict=True))


def _row(columns: list[Column], cells: list[str]) -> Iterator[Field]:
    """A row reads as a heading and its labelled fields. One with no asset continues the last."""
    if len(cells) != len(columns):
        yield Field(LOOSE, " | ".join(cells))
        return
    said = [(key, label, cell) for (key, label), cell in zip(columns, cells, strict=True) if cell]
    if said and said[0][2].lower().startswith("total"):
        yield Field(REMARK, " | ".join(cell for _, _, cell in said))
        return
    if not any(key in ("asset", "name") for key, _, _ in said):
        yield from (Field(MORE, cell) for _, _, cell in said)
        return
    yield Field("0", "")
    for key, label, cell in said:
        if key:
            yield Field(_AS_A_COLUMN.get(key, key), cell, label=f"{label}:")
        elif not cell.strip("#.)").isdecimal():
            yield Field(MORE, f"{label}: {cell}")


def _unjoined(line: str) -> list[str]:
    """Splits a line that holds several labels, as when a client has joined a paste."""
    start = len(line.rstrip()) - len(_unlettered(line))
    inner = [m for m in _INNER_LABEL.finditer(line) if m.start() > start and not m["not_a_label"]]
    if not inner:
        return [line]
    joined = any(label["sure"] for label in inner)
    in_a_sum = (first := fields.labelled(line, LABELS)) and first.key == "dice"
    cuts = [
        label.start()
        for label in inner
        if ((joined or _follows_a_stop(label)) and (label["sure"] or label["likely"]))
        or (_follows_a_stop(label) and not in_a_sum)
    ]
    if not cuts:
        return [line]
    return [line[a:b].rstrip(" |;,/-\t") for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


def _unlettered(line: str) -> str:
    """Without any bullet, and any "2." or "b)" before a label."""
    line = fields.undecorated(line)
    marker = _MARKER.match(line)
    rest = fields.undecorated(line[marker.end() :]) if marker else line
    labelled = marker and fields.labelled(rest, LABELS)
    # A number before an asset's label begins an action, so it stays.
    return (
        line if not labelled or (labelled.key in ("asset", "name") and line[0].isdigit()) else rest
    )


def _follows_a_stop(label: re.Match[str]) -> bool:
    before = label.string[max(0, label.start() - 3) : label.start()]
    return before.rstrip().endswith(tuple(".;|,/")) or before.endswith(("  ", "\t", " - "))


def _read_line(line: str) -> Field | None:
    bare = fields.undecorated(line)
    found = _heading(line, bare) or fields.labelled(_unlettered(line), LABELS)
    if found is None and (label := _WITHOUT_A_COLON.match(bare)):
        found = fields.labelled(f"{label[1]}: {bare[label.end() :]}", LABELS)
    if found and (prompt := _PROMPTS.match(found.inline)):
        found.inline = found.inline[prompt.end() :]
    asides = (
        [each for each in _ASIDE.findall(found.label) if not _PROMPTS.fullmatch(each)]
        if found
        else []
    )
    if found and asides:  # in "Action (Scout): the docks", the brackets are part of the answer
        aside = " ".join(asides)
        said = f"{aside}: {found.inline}" if found.key == "prose" else f"{found.inline} ({aside})"
        found.inline = said.strip()
    return found


def _heading(line: str, bare: str) -> Field | None:
    heading = _HEADING.match(plain_punctuation(bare[:200]))
    # A number alone may be the answer to "Expected Dice:" on the line above.
    if heading is None or line.strip().isdigit():
        return None
    word = (heading[1] or heading[2] or heading[3]).lower()
    number = _SPELLED.get(word) or int(word.rstrip("stndrh"))
    return Field(str(number), bare[heading.end() :])
