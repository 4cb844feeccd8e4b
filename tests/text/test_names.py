import difflib

from influence.text import names


def test_a_long_text_does_not_grow_when_folded():
    assert len(names.fold("\ufdfa x" * 9000)) <= 27_000
    assert names.fold("\ufdfa" * 9000)
    assert "zoe's file" in names.fold("\u201cword\u201d " * 900 + "Zo\u00eb\u2019s \ufb01le")


def test_a_slip_is_compared_in_full_with_few_names(monkeypatch):
    compared, ratio = [], difflib.SequenceMatcher.ratio
    monkeypatch.setattr(difflib.SequenceMatcher, "ratio", lambda m: compared.append(1) or ratio(m))
    titles = [*(f"Diary {number}" for number in range(500)), "Dairy farm"]
    assert names.closest("Diary farm", titles) == "Dairy farm"
    assert len(compared) <= 20
    assert names.closest("Diary " * 5000, titles) is None
    assert len(compared) <= 20
