"""Real Evennia objects and sessions in the test process. Only the wire is replaced."""

from functools import partial
from itertools import count

import pytest


class Client:
    """What the Portal would have been sent for one session."""

    def __init__(self, session):
        self.session, self._sent = session, []
        session.data_out = lambda text=None, **others: text and self._sent.append(text)

    @property
    def puppet(self):
        return self.session.puppet

    def read(self):
        sent, self._sent[:] = list(self._sent), []
        return sent

    def types(self, line):
        """The reply as our Evennia commands give it, with wrapping undone."""
        from influence.host import locks, replies

        replies.answer(self.puppet, self.session, partial(locks.run_line, self.puppet, line=line))
        return self.heard()

    def heard(self):
        return " ".join(" ".join(self.read()).split())


@pytest.fixture
def create_character(db, settings):
    from evennia.utils.create import create_object

    room = create_object("evennia.objects.objects.DefaultRoom", "Room", nohome=True)
    settings.DEFAULT_HOME = room.dbref

    def create(name, typeclass="typeclasses.characters.InfluenceCharacter", **options):
        return create_object(typeclass, name, location=room, **options)

    return create


@pytest.fixture
def play(create_character):
    """Puts a new account online as a new character."""
    import evennia
    from evennia.server.serversession import ServerSession
    from evennia.utils.create import create_account

    session_ids = count(1)

    def log_in(name, *permissions, superuser=False):
        session = ServerSession()
        session.init_session("telnet", "127.0.0.1", evennia.SESSION_HANDLER)
        session.sessid = next(session_ids)
        session.protocol_flags["NOCOLOR"] = True
        evennia.SESSION_HANDLER[session.sessid] = session
        client = Client(session)
        account = create_account(name, None, None, permissions=permissions, is_superuser=superuser)
        session.at_login(account)
        account.puppet_object(session, create_character(name, locks="puppet:all()"))
        client.read()
        return client

    yield log_in
    evennia.SESSION_HANDLER.clear()


@pytest.fixture
def host_has(monkeypatch):
    """Gives the host commands of these names."""

    def commands(*names):
        monkeypatch.setattr("influence.core.wayin.current.host_names", frozenset(names))

    commands()
    return commands
