from evennia.objects.models import ObjectDB

from influence.characters.models import Character
from influence.core.actor import Role
from influence.host import roster

PLAIN_CHARACTER = "evennia.objects.objects.DefaultCharacter"
THING = "evennia.objects.objects.DefaultObject"


def table():
    return sorted(Character.objects.values_list("name", "status"))


def test_characters_are_registered_with_or_without_our_mixin(create_character):
    create_character("Ann")
    create_character("Bob", PLAIN_CHARACTER)
    create_character("Chair", THING)
    assert table() == [("Ann", "active"), ("Bob", "active")]


def test_a_spawned_character_is_registered(create_character):
    from evennia.prototypes.spawner import spawn

    spawn({"key": "Ann", "typeclass": PLAIN_CHARACTER, "prototype_key": "ann"})
    assert table() == [("Ann", "active")]


def test_a_renamed_character_keeps_its_record(create_character):
    ann = create_character("Ann")
    before = ann.influence.record.pk
    ann.key = "Anne"
    assert (ann.influence.record.pk, ann.influence.record.name) == (before, "Anne")


def test_a_deleted_character_is_retired_and_a_namesake_starts_afresh(create_character):
    create_character("Ann").delete()
    create_character("Ann")
    assert table() == [("Ann", "active"), ("Ann", "retired")]


def test_start_up_takes_in_what_changed_without_us(create_character):
    ann, bob, _ = map(create_character, ["Ann", "Bob", "Cat"])
    odd = create_character("Odd", THING)
    Character.objects.filter(name="Cat").delete()
    ObjectDB.objects.filter(pk=ann.pk).update(db_key="Anne")
    ObjectDB.objects.filter(pk=odd.pk).update(db_typeclass_path="no.such.Class")
    Character.objects.filter(object_id=bob.pk).update(object_id=9_999)
    roster.catch_up()
    assert table() == [("Anne", "active"), ("Bob", "active"), ("Bob", "retired"), ("Cat", "active")]


def test_knowing_who_acts_costs_no_query_after_the_first_time(play, django_assert_num_queries):
    ann = play("Ann", "Storyteller").puppet
    first = roster.actor_for(ann)
    with django_assert_num_queries(0):
        assert roster.actor_for(ann).id == first.id


def test_a_new_permission_is_remembered_at_the_next_command(play):
    ann = play("Ann", "Player").puppet
    roster.actor_for(ann)
    ann.account.permissions.add("Storyteller")
    roster.actor_for(ann)
    record = ann.influence.record
    assert (record.last_role, record.account_id) == (Role.STORYTELLER, ann.account.pk)


def test_the_handler_runs_a_line_as_the_character(play, monkeypatch):
    from influence import catalog
    from influence.text.layout import as_text
    from tests.host.probe import probe

    monkeypatch.setattr(catalog, "commands", lambda: (probe,))
    screen = play("Ann", "Admin").puppet.influence.run("+probe/who")
    assert as_text(screen).startswith("Ann STAFF")


def test_a_storyteller_who_is_demoted_while_away_is_noticed(play):
    sam = play("Sam", "Storyteller").puppet
    roster.actor_for(sam)
    sam.account.permissions.remove("Storyteller")
    roster.check_roles()
    assert Character.objects.get(name="Sam").last_role == Role.PLAYER
    sam.account.permissions.add("Storyteller")
    roster.actor_for(sam)
    assert Character.objects.get(name="Sam").last_role == Role.STORYTELLER


def test_a_storyteller_who_is_named_while_away_is_noticed(play):
    sam, ann = play("Sam").puppet, play("Ann").puppet
    for puppet in (sam, ann):
        puppet.account.characters.add(puppet)
    sam.account.permissions.add("Storyteller")
    roster.check_roles()
    named = Character.objects.get(last_role=Role.STORYTELLER)
    assert (named.name, named.account_id) == ("Sam", sam.account.pk)
