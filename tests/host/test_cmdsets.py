import pytest

from tests.host.probe import probe


@pytest.fixture
def typing(play):
    """Which commands a line reaches, in a host that has commands of the given names."""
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

        cmdsets.extend(HostCmdSet, cmdsets.adapters([probe], cmdsets.names_in([HostCmdSet()])))
        matches = cmdparser(line, HostCmdSet(caller), caller)
        return ["ours" if match[2].help_category == "influence" else "host" for match in matches]

    return reached


@pytest.mark.parametrize("line", ["+probe", "+PROBE/who", "+prod x", "probe x", "+help"])
def test_our_names_reach_us(typing, line):
    assert typing(line) == ["ours"]


def test_a_longer_word_does_not(typing):
    assert typing("+probes") == []


@pytest.mark.parametrize("host_names", [("+probe", "+poke"), ("+poke", "+probe")])
def test_a_command_whose_name_is_taken_stands_aside(typing, host_names):
    assert typing("+probe", *host_names) == typing("+poke", *host_names) == ["host"]
    assert typing("+prod", *host_names) == []


def test_only_the_alias_stands_aside_when_only_it_is_taken(typing):
    assert typing("+prod", "+prod") == ["host"]
    assert typing("+probe", "+prod") == ["ours"]


def test_the_hosts_help_wins(typing):
    assert typing("+help", "+help") == ["host"]


def test_a_hosts_command_keeps_its_unprefixed_spelling(typing):
    assert typing("probe", "@probe") == ["host"]
    assert typing("+probe", "@probe") == ["ours"]
