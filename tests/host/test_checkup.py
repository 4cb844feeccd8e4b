import pytest

ADAPTERS = "influence.characters.adapters"


@pytest.fixture
def findings(db, host_has):
    from influence.host import checkup

    return lambda level: [each.text for each in checkup.examine() if each.level == level]


def test_a_sound_game_has_no_fault(findings):
    assert findings("fault") == []
    assert "Our tables are up to date." in findings("ok")


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("INFLUENCE_LOCKS", {"notes": "nonesuch()"}, "Write one like perm(Player)."),
        ("INFLUENCE_NAMES", {"+rol": "+dice"}, "Did you mean +roll?"),
        ("INFLUENCE_SHEETS", f"{ADAPTERS}.Nonesuch", "cannot be imported"),
        ("INFLUENCE_SHEETS", f"{ADAPTERS}.AttributeSheets", "NotImplementedError"),
        ("INFLUENCE_TYPECLASSES", {"contacts": "x.Y"}, "Use contact, ally"),
        ("INFLUENCE_TYPECLASSES", {"domain": "typeclasses.assets.Ally"}, "must be a subclass"),
        ("INFLUENCE_RULES_FILE", "nonesuch.yaml", "nonesuch.yaml"),
    ],
)
def test_each_fault_is_named_once(findings, create_character, settings, setting, value, advice):
    create_character("Ann").db.stats = {}
    setattr(settings, setting, value)
    (fault,) = findings("fault")
    assert advice in fault


def test_it_points_out_what_a_live_game_has_yet_to_set_up(findings, create_character, settings):
    ann = create_character("Ann")
    ann.db.stats, ann.db.notes = {"attributes": {"wits": 2}}, []
    notes = " ".join(findings("note"))
    for advice in ("INFLUENCE_SHEETS", "influence_import_notes", "+cycle/open"):
        assert advice in notes

    settings.INFLUENCE_SHEETS = f"{ADAPTERS}.DiesIrae"
    assert "finds no trait on anyone" in " ".join(findings("note"))
    settings.INFLUENCE_SHEETS = f"{ADAPTERS}.PyReach"
    settings.INFLUENCE_TRAIT_NAMES = {"Influense": "Status"}
    assert "No one's sheet has Influence" in " ".join(findings("note"))
    assert "Did you mean Influence?" in " ".join(findings("fault"))
