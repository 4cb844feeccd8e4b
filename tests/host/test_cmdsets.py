import pytest

from influence import catalog
from influence.host import patches


@pytest.fixture
def typing(play, host_has):
    """Which commands a line reaches, in a host that has a command of the given names."""
    from evennia.commands.cmdparser import cmdparser
    from evennia.commands.cmdset import CmdSet
    from evennia.commands.command import Command

    from influence.host import cmdsets

    caller = play("Ann").puppet

    def reached(line, *host_names):
        class HostCmdSet(CmdSet):
            def at_cmdset_creation(self):
                if host_names:
                    self.add(Command(key=host_names[0], aliases=host_names[1:]))

        host_has(*cmdsets.names_in([HostCmdSet()]))
        patches.extend_cmdset(HostCmdSet, cmdsets.ours())
        matches = cmdparser(line, HostCmdSet(caller), caller)
        return ["ours" if hasattr(match[2], "table") else "host" for match in matches]

    return reached


@pytest.mark.parametrize("line", ["+note", "+NOTE/add", "+notes x", "note x"])
def test_our_names_reach_us(typing, line):
    assert typing(line) == ["ours"]


def test_a_longer_word_does_not(typing):
    assert typing("+notebook") == []


@pytest.mark.parametrize("host_names", [("+note", "+memo"), ("+memo", "+note")])
def test_a_command_whose_name_is_taken_stands_aside(typing, host_names):
    assert typing("+note", *host_names) == typing("+memo", *host_names) == ["host"]
    assert typing("+notes", *host_names) == []


def test_only_the_alias_stands_aside_when_only_it_is_taken(typing):
    assert typing("+notes", "+notes") == ["host"]
    assert typing("+note", "+notes") == ["ours"]


@pytest.mark.parametrize(
    ("line", "host_name"), [("+roll", "roll"), ("+roll", "@roll"), ("+help", "help")]
)
def test_a_line_that_reached_the_host_still_does(typing, line, host_name):
    assert typing(line, host_name) == typing(line[1:], host_name) == ["host"]


def test_a_renamed_command_answers_to_its_new_name_alone(typing, settings):
    settings.INFLUENCE_NAMES = {"+note": "+memo"}
    assert [typing(line) for line in ("+memo", "+note", "+notes")] == [["ours"], [], []]


def test_our_cmdset_added_by_hand_is_not_taken_for_the_hosts(db):
    from influence.host import cmdsets

    by_hand = cmdsets.InfluenceCmdSet()
    assert len(by_hand.commands) == len(catalog.commands())
    assert cmdsets.names_in([by_hand]) == set()


@pytest.mark.parametrize("adding", [True, False])
def test_a_game_can_choose_to_add_the_commands_itself(db, settings, host_has, monkeypatch, adding):
    from commands.default_cmdsets import CharacterCmdSet
    from influence.host import cmdsets

    monkeypatch.setattr(CharacterCmdSet, "at_cmdset_creation", CharacterCmdSet.at_cmdset_creation)
    settings.INFLUENCE_ADD_COMMANDS = adding
    cmdsets.add_to_host()
    assert bool(CharacterCmdSet().get("+influence")) == adding
