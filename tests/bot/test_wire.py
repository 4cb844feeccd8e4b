"""What needs no game: lines, escaping, splitting, the quota, options and the paste."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from influence import catalog
from influence.bot import jobs, options, rendering, softcode, wire
from influence.bot.quota import Quota
from influence.errors import Refusal
from influence.text.layout import as_text
from influence.text.screens import Quote, Screen, Verbatim
from tests.forms.reading import FORMS

RECORD = "REQUEST|7|1060|#5:99|1000|player|line|0||#0:1|Hall|#5 #6||a~pb~nc~tn|END"
AWKWARD = st.text(" []{}()%\\,;#$^rbx\né漢", max_size=80)


def evaluated(code):
    """A model of one evaluation, which fails on anything live. The real one is in tests/e2e."""
    assert not re.search(r"[\\%\[\]{}(),;#$^]|  |^ | $", re.sub(r"\\.|%[brt]", "x", code))
    return re.sub(r"\\(.)|%(.)", lambda m: m[1] or {"b": " ", "r": "\n", "t": "\t"}[m[2]], code)


def test_a_request_is_read_with_its_text_and_age():
    request = wire.read(f"n0nce|{RECORD}\r", "n0nce")
    assert (request.number, request.age, request.text) == (7, 60, "a|b\nc~n")
    assert request.company == {5, 6}


@pytest.mark.parametrize("start", ["", "|", "other|", "n0nc|", "Gina pages: n0nce|", " n0nce|"])
def test_only_a_line_that_starts_with_the_nonce_is_believed(start):
    assert wire.read(start + RECORD, "n0nce") is None


def test_a_request_that_was_cut_short_is_never_carried_out():
    assert wire.read(f"n|{RECORD[:-8]}", "n") == wire.Request(7, "#5:99", "damaged")
    assert wire.read("n|REQUEST|7|1060||END", "n") == wire.Request(7, "", "damaged")


@pytest.mark.parametrize(
    "line", ["PONG|3|9|#1", "PONG|x|9||END", "WHAT|END", "PLAYER|#1:1|END", "PLAYER||A|||1|END", ""]
)
def test_a_garbled_line_is_an_error(line):
    with pytest.raises(ValueError, match="garbled"):
        wire.read(f"n|{line}", "n")


@pytest.mark.parametrize("tag", ["[Influence Relay(#16)] ", "[One(#1)'s Influence Relay(#6)] "])
def test_a_nospoof_tag_is_passed_over(tag):
    assert wire.read(f"{tag}n|{RECORD}", "n").number == 7
    assert wire.read(tag + wire.BELL, "n") == wire.Bell()


def test_ratings_add_up_without_their_offsets_and_anything_else_is_unknown():
    sheet = wire.read("n|SHEET|#5:99|0|4.-1|2 1.1|?||3 -|END", "n")
    assert sheet.ratings == [0, 4, 3, None, None, None]
    assert sheet.unreadable == (3, 5)


@pytest.mark.parametrize(("approver", "read"), [("Ann", "Ann"), ("0", ""), ("#-1 NO", "")])
def test_a_note_is_approved_only_by_a_name(approver, read):
    note = wire.read(f"n|NOTE|#5:99|KEY|{approver}~pSPIES~pOWL~pa~pb|END", "n")
    assert (note.approver, note.title, note.text) == (read, "OWL", "a|b")


@given(AWKWARD)
def test_escaped_text_evaluates_to_itself(text):
    assert evaluated(wire.escape(text)) == text


@given(AWKWARD, st.integers(1, 200))
def test_parts_fit_a_command_and_lose_nothing(text, times):
    screen = Screen([Quote(text * times), Verbatim(text.replace("\n", "") * times)], "Title")
    parts = rendering.parts(screen, coloured=False)
    assert "".join("".join(map(evaluated, parts)).split()) == "".join(as_text(screen).split())
    sizes = (len(part.encode()) for part in [*parts, *rendering.parts(screen)])
    assert max(sizes) <= rendering.PART_BYTES


def test_latin_1_never_makes_a_live_character():
    assert rendering.as_latin_1("é ő – “x” ［％；ÿ") == b'\xe9 o - "x" ???y'


def test_the_quota_stays_under_the_servers():
    now = [0]
    quota = Quota(100, 1, lambda: now[0])

    def sent():
        count = 0
        while quota.left >= 1:
            quota.spend()
            count += 1
        return count

    assert sent() == 95
    now[0] = 20
    assert not quota.has_spare
    assert sent() == 19
    now[0] = 10_000
    assert sent() == 95


@pytest.mark.parametrize(
    ("arrived", "name", "whole"),
    [
        ("Alexandria Montgomery Influenc", "Alexandria Montgomery", "ce Submission"),
        ("Montgomery Influence Submissio", "Alexandria Montgomery", "ce Submission"),
        ("Alexandria Montgomery-Fitzwill", "Alexandria Montgomery-Fitzwilliam", "ce Submission"),
        ("A question about my influence?", "Mack", "my influence?"),
        ("Mack Inf", "Mack", "Mack Inf"),
    ],
)
def test_a_cut_title_is_completed(arrived, name, whole):
    assert jobs.whole_title(arrived, name).endswith(whole)


@pytest.mark.parametrize("server", softcode.SERVERS)
def test_the_paste_is_short_lines(server):
    lines = softcode.install(server, also=softcode.OPTIONAL_COMMANDS)
    assert len(lines) < 180  # past the burst of 100, each line takes a second
    assert max(map(len, lines)) < 1_500
    assert not any("<<" in line for line in lines)


def test_on_tinymux_nothing_that_royalty_can_call_has_an_effect():
    """u() runs all of a function, and of a command only what is in brackets."""
    effect = r"\b(set|pemit|create|influence_vault|objeval|u(local)?\(%|DO\.|parent\([^()]*,)"
    for line in softcode.install("tinymux"):
        name, code = re.fullmatch(r"(?:&(\S+) \S+?=)?(.*)", line).groups("D.")
        if name.startswith(("DO.", "JOB.")):
            assert code.startswith("ifelse(controls(%@,me),")
        elif name.startswith(("C.", "RUN.")):
            assert not re.search(rf"\[[^\]]*{effect}", code), name
        elif not name.startswith("D."):
            assert not re.search(effect.replace("set|", r"set\(|"), code), name


def test_the_relay_hides_every_request_that_is_a_form():
    forms = [path.read_text(errors="replace") for path in FORMS.glob("*.txt")]
    assert len(forms) > 5
    assert all(re.search(softcode.MAYBE_A_FORM, each, re.IGNORECASE) for each in forms)


def test_the_relay_can_offer_every_command():
    optional = [name for each in softcode.OPTIONAL_COMMANDS.values() for name in each]
    ours = {name for each in catalog.commands() for name in (each.name, *each.aliases)}
    offered = {f"+{name}" for name in (*softcode.USUAL_COMMANDS, *optional)}
    assert {each.name for each in catalog.commands()} <= offered <= ours


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("moo",), "tinymux"),
        (("tinymux", "a;b"), "one word"),
        (("tinymux", "Bot", ["mail"]), "--also cannot take"),
        (("tinymux", "Bot", [], ["influence"]), "--without cannot take"),
        (("tinymux", "Bot", [], [], {"assets": "cycle"}), "cannot be called"),
        (("tinymux", "Bot", [], [], {"assets": "a;b"}), "cannot be called"),
    ],
)
def test_a_paste_that_cannot_be_made_is_explained(arguments, said):
    with pytest.raises(Refusal, match=said):
        softcode.install(*arguments)


def test_the_password_comes_from_the_environment_and_is_never_shown(tmp_path, monkeypatch):
    (path := tmp_path / "bot.yaml").write_text("host: localhost\nport: 4201\npassword: old")
    monkeypatch.setenv(options.PASSWORD_VARIABLE, "hunter-2")
    chosen = options.read(path)
    assert chosen.password == "hunter-2"
    assert "hunter" not in repr(chosen)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (options.TEMPLATE, "port"),
        ("host: h\nport: 1", "no password"),
        ("host: h\nport: 1\npassword: hunter 2", "one word"),
        ("host: h\nport: 1\npassword: [hunter]", "password"),
        ("host: h\nport: 1\npassword: {hunter: 2}", "password"),
        ("host: h\nport: 1\npassword: *hunter", "line 3"),
        ("host: h\nport: 1\npassword: !hunter", "line 3"),
        ("host: h\nport: 1\npassword:hunter", "line"),
        ("host: h\nport: 1\npassword: hunter\ncertificate: a.pem", "TLS is off"),
    ],
)
def test_faulty_options_are_explained_without_the_password(tmp_path, monkeypatch, text, said):
    monkeypatch.delenv(options.PASSWORD_VARIABLE, raising=False)
    (path := tmp_path / "bot.yaml").write_text(text)
    with pytest.raises(Refusal, match=said) as refusal:
        options.read(path)
    assert "hunter" not in str(refusal.value)
