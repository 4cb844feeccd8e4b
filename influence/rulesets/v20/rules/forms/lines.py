"""A form's lines, as labelled fields and numbered headings."""

import re
from collections.abc import Iterator

from influence.text import fields
from influence.text.fields import Field
from influence.text.names import plain_punctuation

_SPELLINGS = {
    "title": "title,title of +request,title of request,subject",
    "player": "player name,player,character,character name,pc,pc name",
    "window": "influence submission window,submission window,window,dates,cycle,period,"
    "influence window,influence cycle",
    "brokering": "power brokering used,power brokering,brokering,brokering used,pb,pb used",
    "resources": "resources used,resources,using resources,hires",
    "explanation": "explanation,explain,expl",
    "name": "name",
    "asset": "resource name,resource,asset,asset name,name of resource,who,agent,contact,"
    "contact name,ally,ally name,spy,spy name,retainer,retainer name,backup",
    "type": "type of resource,resource type,type,asset type,type of asset,kind",
    "area": "area of influence,areas of influence,area,aoi,influence area",
    "expertise": "area of expertise,areas of expertise,expertise,aoe,specialty",
    "verb": "action type,type of action,kind of action",
    "target": "target,targets,against",
    "location": "location,place,where,at",
    "influence": "influence dice,influence,influence used,influence dice used,inf,inf dice,"
    "influence die,influence spent",
    "marks": "options,damage",
    "prose": "action,orders,order,task,description,details,action description,what",
    "dice": "expected dice,dice,dice expected,pool,dice pool,expected pool,expected,"
    "expected roll,total dice,exp dice,expected dice pool",
}
LABELS = fields.Labels(_SPELLINGS)

_UNMISTAKABLE = (
    "player name|influence submission window|power brokering used|resources used|resource name|"
    "type of resource|areas? of influence|areas? of expertise|expected dice"
)
_WITHOUT_A_COLON = re.compile(rf"({_UNMISTAKABLE})(?: +|$)", re.IGNORECASE)
_ANY_LABEL = "|".join(re.escape(label) for each in _SPELLINGS.values() for label in each.split(","))
_INNER_LABEL = re.compile(
    r"(?<![\w'-])(?:(?P<not_a_label>take (?:an )?action|(?:attack|defend) target|secure location"
    r"|their areas? of \w+)"
    rf"|(?P<sure>{_UNMISTAKABLE})"
    r"|(?P<likely>action #?[0-9]{1,2}|action|explanation|target|location|influence dice|dice|type)"
    rf"|{_ANY_LABEL}) ?:",
    re.IGNORECASE,
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_SPELLED = {word: n for words in (_NUMBERS, _ORDINALS) for n, word in enumerate(words, 1)}
_HEADING = re.compile(
    rf"\[?(?:(?:action|order|act)\s{{0,3}}(?:#|no\.?)?\s?([0-9]{{1,3}}|{'|'.join(_NUMBERS)})"
    r"(?: ?(?:of|/) ?[0-9]{1,2})?"
    rf"|({'|'.join(_ORDINALS)}|[0-9](?:st|nd|rd|th)) action|([0-9]{{1,2}})(?=[.):]?\s*$))"
    r"[\s*_=~#\]]{0,80}(?:$|(?=\()|[-:.)]+[\s*_=~#-]*)",
    re.IGNORECASE | re.ASCII,
)
# The blank form's instructions, which people leave in.
_PROMPTS = re.compile(
    r"(?:(?:explain (?:here (?:how|if) you are|in detail (?:which contact|the action that))[^.]*"
    r"|how many dice you expect[^.]*|include area of expertise and[^.]*"
    r"|name of the resource taking the action|their areas? of (?:influence|expertise)"
    r"|ally/contact/retainer/spy|mm/dd/yyyy\W{1,5}mm/dd/yyyy|y(?:es)? ?/ ?no?\b)[\s.?:-]*)+",
    re.IGNORECASE,
)


def read(text: str) -> Iterator[Field]:
    """A heading's key is its number."""
    lines = (part for line in text.split("\n") for part in _unjoined(line))
    return fields.read_fields("\n".join(lines), _read_line)


def written(label: str, text: str) -> str:
    """A field that reads back as it is, even if its first line looks like more of the form."""
    line = fields.written(label, text).partition("\n")[0]
    read_back = [each.inline for each in read(line) if each.key]
    plain = read_back == [text.partition("\n")[0].strip()]
    return fields.written(label, text if plain else f"\n{text}")


def _unjoined(line: str) -> list[str]:
    """Some clients join a paste into one line, and some players write an action on one."""
    if fields.is_literal(line):
        return [line]
    start = len(line.rstrip()) - len(fields.undecorated(line))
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
    return [line[a:b].rstrip(" |;,/") for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


def _follows_a_stop(label: re.Match[str]) -> bool:
    before = label.string[max(0, label.start() - 3) : label.start()]
    return before.rstrip().endswith(tuple(".;|,/"))


def _read_line(line: str) -> Field | None:
    bare = fields.undecorated(line)
    found = _heading(line, bare) or fields.labelled(line, LABELS)
    if found is None and (label := _WITHOUT_A_COLON.match(bare)):
        found = fields.labelled(f"{label[1]}: {bare[label.end() :]}", LABELS)
    if found and (prompt := _PROMPTS.match(found.inline)):
        found.inline = found.inline[prompt.end() :]
    return found


def _heading(line: str, bare: str) -> Field | None:
    heading = _HEADING.match(plain_punctuation(bare[:200]))
    # A number alone may be the answer to "Expected Dice:" on the line above.
    if heading is None or line.strip().isdigit():
        return None
    word = (heading[1] or heading[2] or heading[3]).lower()
    number = _SPELLED.get(word) or int(word.rstrip("stndrh"))
    return Field(str(number), bare[heading.end() :])
