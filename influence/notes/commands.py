"""+note."""

from influence.characters import pastes
from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.errors import Refusal
from influence.notes import screens
from influence.notes.models import Visibility
from influence.notes.screens import approvals as approval_screens
from influence.notes.services import access, approval, arranging, browsing, showing, writing
from influence.text.arguments import UsageError, required, split, split_optional
from influence.text.names import quoted
from influence.text.screens import Screen

NOTE = Command(
    "+note",
    "Notes record what is true of your character. Only you and storytellers can read them, and "
    "they count once approved. In any text, %r is a line break, %t a tab and %% a percent sign. "
    "Storytellers can put <character>/ before any title.",
    aliases=("+notes",),
    basics=("", "add", "edit", "paste", "delete", "show", "pending", "approve", "deny"),
)
COMMANDS: tuple[Command, ...] = (NOTE,)


def _title_and_text(arguments: str) -> tuple[str, str]:
    title, text = split_optional(arguments, "=")
    return title, required(text, "Give a title, then =, then the text.")


@NOTE.switch("", "view", "read", "list")
def look(actor: Actor, arguments: str) -> Screen:
    """+note [<title, number or category>]

    Lists your notes, or reads one. Part of a title is enough. For another's public notes, give
    <character> or <character>/<title>.

    Storytellers list another's notes with +note <character>, and read one with
    +note <character>/<title>. Each such look is logged.

    Example: +note Haven
    Example: +notes
    """
    if "=" in arguments:
        name, title = split_optional(arguments, "=")
        if not (actor.is_storyteller and access.is_character(name)):
            return add(actor, arguments)
        arguments = f"{name}/{title}"
    try:
        notebook, note = browsing.look_up(actor, arguments)
    except Refusal:
        if copies := showing.public(arguments):
            return screens.public_screen(copies, by_title="/" in arguments)
        raise
    if note is None:
        return screens.listing(notebook)
    return screens.note_screen(actor, notebook, note, approval.read_as(actor, note))


@NOTE.switch("add", "create", "new")
def add(actor: Actor, arguments: str) -> Screen:
    """+note/add [<category>/]<title>=<text>

    Writes a new note, which then awaits approval. The category is General unless you give one;
    +notes names the categories that the game itself reads.

    It never overwrites a note. A date such as 3/14 stays in the title; for any other slash, give
    the category as well.

    Example: +note/add Sire=Embraced in 1926.%rWe no longer speak.
    Example: +note/add Gear/Car=A grey 1987 Buick.
    """
    return screens.changed(actor, writing.add(actor, *_title_and_text(arguments)))


@NOTE.switch("edit", "change")
def edit(actor: Actor, arguments: str) -> Screen:
    """+note/edit <title>=<text>

    Replaces a note's text. An approved text stays in force until the edit is approved; to take
    an edit back, edit the note to its approved text.

    Example: +note/edit Haven=A cellar under the old rice mill.
    """
    return screens.changed(actor, writing.edit(actor, *_title_and_text(arguments)))


@NOTE.switch("append")
def append(actor: Actor, arguments: str) -> Screen:
    """+note/append <title>=<text>

    Adds text to the end of a note, on a new line.

    Example: +note/append Plan=Then leave town for a week.
    """
    return screens.changed(actor, writing.append(actor, *_title_and_text(arguments)))


@NOTE.switch("paste")
def paste(actor: Actor, arguments: str) -> Screen:
    """+note/paste [<category>/]<title>

    Takes a note's text over many lines, ended by a lone dot. If the note exists, it says so
    first, and the text replaces the old.

    Example: +note/paste History
    """
    title, text = split_optional(arguments, "=")
    if text:
        raise UsageError("Give only the title here. The text goes on the lines that follow.")
    old = writing.would_replace(actor, required(title, "Give the note's title."))
    what = f"the text to replace that of {quoted(old.title)}" if old else "the new note's text"
    return pastes.begin(actor, f"+note/set {title}=", what)


@NOTE.switch("set")
def put(actor: Actor, arguments: str) -> Screen:
    """+note/set [<category>/]<title>=<text>

    Writes a note, or replaces the one with exactly that title.

    Example: +note/set Plan=Wait for the election.
    """
    return screens.changed(actor, writing.put(actor, *_title_and_text(arguments)))


@NOTE.switch("decompile")
def decompile(actor: Actor, arguments: str) -> Screen:
    """+note/decompile <title>

    Prints one line that restores the note's latest text. Copy it, change it and send it back.

    Example: +note/decompile Plan
    """
    return screens.decompiled(actor, *browsing.read(actor, arguments))


@NOTE.switch("diff", "changes")
def diff(actor: Actor, arguments: str) -> Screen:
    """+note/diff <title>

    Shows only what an edit changes in the approved text.

    Example: +note/diff Haven
    """
    return screens.diff_screen(actor, *browsing.read(actor, arguments))


@NOTE.switch("move", "category")
def move(actor: Actor, arguments: str) -> Screen:
    """+note/move <title>=<category>

    Files a note under another category. It keeps its approval, unless it goes into or out of one
    that the game reads, such as Contacts.

    Example: +note/move Haven=Places
    """
    title, category = split(arguments, "=", "Give a title, then =, then the category.")
    return screens.changed(actor, arranging.move(actor, title, category))


@NOTE.switch("rename", "retitle")
def rename(actor: Actor, arguments: str) -> Screen:
    """+note/rename <title>=<new title>

    Renames a note, and so the asset if it is one. Any other approved note takes a storyteller.

    Example: +note/rename Plan=Old plan
    """
    old, new = split(arguments, "=", "Give the title, then =, then the new one.")
    return screens.changed(actor, arranging.rename(actor, old, new))


@NOTE.switch("public")
def public(actor: Actor, arguments: str) -> Screen:
    """+note/public [<title>[=<text>]]

    Lets anyone read a note, marked as approved or not; with text, it writes a new one. On its own,
    it lists the latest public notes.

    Example: +note/public Haven
    Example: +note/public
    """
    if not arguments:
        return screens.public_screen(showing.public(), by_title=False)
    return _set_visibility(actor, arguments, Visibility.PUBLIC)


@NOTE.switch("private", "!public")
def private(actor: Actor, arguments: str) -> Screen:
    """+note/private <title>[=<text>]

    Keeps a note for yourself, with no approval asked; with text, it writes a new one. Storytellers
    can still look, which is logged. An approved note stays approved, and only stops being public.

    Example: +note/private Diary=I do not trust Gina.
    """
    return _set_visibility(actor, arguments, Visibility.PRIVATE)


@NOTE.switch("submit")
def submit(actor: Actor, arguments: str) -> Screen:
    """+note/submit <title>

    Makes a private or public note an ordinary one, which is put up for approval.

    Example: +note/submit Plan
    """
    return _set_visibility(actor, arguments, Visibility.USUAL)


def _set_visibility(actor: Actor, arguments: str, visibility: Visibility) -> Screen:
    title, text = split_optional(arguments, "=")
    return screens.changed(actor, arranging.set_visibility(actor, title, visibility, text))


@NOTE.switch("delete", "del", "remove")
def delete(actor: Actor, arguments: str) -> Screen:
    """+note/delete <title>

    Deletes a note, and shows its text one last time. Once a note is approved, it takes a
    storyteller to delete it.

    Example: +note/delete Plan
    """
    return screens.deleted(writing.delete(actor, arguments.replace("=", "/", 1)))


@NOTE.switch("show", "prove")
def show(actor: Actor, arguments: str) -> Screen:
    """+note/show <title>=<names>

    Shows a note to others, with proof of whether it is approved. They keep a copy of the
    approved text as it stands now, and never see later edits.

    Example: +note/show Haven=Gina
    Example: +note/prove Haven=Gina, Storyteller
    """
    title, names = split(arguments, "=", "Give a title, then =, then who is to see it.")
    return screens.showed(*showing.show(actor, title, names))


@NOTE.switch("shown")
def shown(actor: Actor, arguments: str) -> Screen:
    """+note/shown [<character>/<title>]

    Lists the notes that others have shown you, or reads one.

    Example: +note/shown
    """
    if arguments:
        return screens.shown_screen(showing.open_shown(actor, arguments))
    return screens.shown_listing(showing.shown_to(actor))


@NOTE.switch("pending", "queue", role=Role.STORYTELLER)
def pending(actor: Actor, arguments: str) -> Screen:
    """+note/pending [<character>]

    Lists the notes that await approval, longest wait first.

    Example: +note/pending
    Example: +note/pending Mack
    """
    notes, more = approval.queue(actor, arguments)
    return approval_screens.queue_screen(notes, more, approval.faulty(actor, notes), actor.now)


@NOTE.switch("approve", role=Role.STORYTELLER)
def approve(actor: Actor, arguments: str) -> Screen:
    """+note/approve <character>/<title>[, ...]
    +note/approve <character>/* or all

    Puts waiting text in force. If one note of several is refused, the rest still go through.

    A note that has changed since you read it is shown instead of approved. One that you never
    read is approved, and the reply shows what you approved.

    Example: +note/approve Mack/Plan
    Example: +note/approve Mack/*
    Example: +note/approve all
    """
    return approval_screens.outcome_screen(approval.approve(actor, arguments))


@NOTE.switch("deny", "reject", "return", role=Role.STORYTELLER)
def deny(actor: Actor, arguments: str) -> Screen:
    """+note/deny <character>/<title>=<reason>

    Sends waiting text back to its owner to mend. Any approved text stays in force.

    Example: +note/deny Mack/Plan=Say who else knows of this.
    """
    note, reason = split(arguments, "=", "Name the note, then =, then why it goes back.")
    return screens.changed(actor, approval.send_back(actor, note, reason))


@NOTE.switch("unapprove", "!approve", role=Role.STORYTELLER)
def unapprove(actor: Actor, arguments: str) -> Screen:
    """+note/unapprove <character>/<title>

    Takes a note out of force, so that it awaits approval again.

    Example: +note/unapprove Mack/Haven
    """
    return screens.changed(actor, approval.unapprove(actor, arguments))


@NOTE.switch("staffnote", role=Role.STORYTELLER)
def staff_note(actor: Actor, arguments: str) -> Screen:
    """+note/staffnote <character>/[<category>/]<title>=<text>

    Writes or replaces a note that its owner never learns of. These are numbered S1, S2 and so
    on, and /edit, /append and /delete work on them.

    Example: +note/staffnote Mack/Watched=The Sheriff has had him followed since May.
    """
    return screens.changed(actor, writing.put_staff_only(actor, *_title_and_text(arguments)))


@NOTE.switch("hide", "dark", role=Role.STORYTELLER)
def hide(actor: Actor, arguments: str) -> Screen:
    """+note/hide <character>/<title>

    Makes a note staff-only. To its owner it is simply gone.

    Example: +note/hide Mack/Haven
    """
    return screens.changed(actor, writing.set_staff_only(actor, arguments, True))


@NOTE.switch("reveal", "unhide", "!dark", role=Role.STORYTELLER)
def reveal(actor: Actor, arguments: str) -> Screen:
    """+note/reveal <character>/<title>

    Lets its owner see a staff-only note.

    Example: +note/reveal Mack/Haven
    """
    return screens.changed(actor, writing.set_staff_only(actor, arguments, False))
