"""A tiny jobs system of our own, with the object names, hooks and triggers of Anomaly Jobs."""

from tests.e2e.harness import eventually

_GLOBAL, _DATABASE, _PARENT, _REQUESTS = (f"[v(STAND_IN_{n})]" for n in range(4))

_CODE = f"""\
think [set(me,STAND_IN_0:[create(Job Global Object <JGO>,10)])][set(me,STAND_IN_1:[create(JD,10)])]\
[set(me,STAND_IN_2:[create(JPO,10)])][set(me,STAND_IN_3:[create(REQ,10)])]
think iter({_GLOBAL} {_DATABASE} {_PARENT} {_REQUESTS},\
[set(##,INHERIT)][set(##,VA:{_DATABASE})][set(##,VC:{_PARENT})])
@tel {_REQUESTS}={_PARENT}
@tel {_GLOBAL}=#2
&HOOK_OTH {_REQUESTS}=&OWN_HOOK %0=ran
&FILE {_GLOBAL}=$+request *=*:think [setq(0,create(Job,10))][set(%q0,TITLE:[left(%0,30)])]\
[set(%q0,OPENED_BY:%#)];@tel %q0=%va;@parent %q0=[locate(%vc,REQ,i)];\
@trigger [parent(%q0)]/HOOK_OTH=%q0,%#,parent(%q0),%1;@pemit %#=Filed.
&ADD {_GLOBAL}=$+myjob/add *=*:@trigger %va/TRIG_ADD=%0,%1,%#,ADD
&TRIG_ADD {_DATABASE}=think set(%0,COMMENT_[inc(words(lattr(%0/COMMENT_*)))]:%3|%2|%1);\
@trigger [parent(%0)]/HOOK_%3=%0,%2,parent(%0),%1
&TRIG_DESTROY {_DATABASE}=think set(%0,GOING:1)
"""


class Jobs:
    def __init__(self, game):
        self.game = game
        self.install()

    def install(self):
        self.game.wizard.does(*_CODE.splitlines())

    def files(self, player, title, text):
        """Returns the job's dbref."""
        before = self._all()
        player.types(f"+request {title}={text}")
        (job,) = eventually(lambda: self._all() - before, "the job")
        return job

    def adds(self, player, job, text):
        player.types(f"+myjob/add {job}={text}")

    def bucket(self, job):
        return self.game.wizard.thinks(f"name(parent({job}))")

    def comments(self, job):
        names = sorted(self.game.wizard.thinks(f"lattr({job}/COMMENT_*)").split())
        texts = (self.game.wizard.thinks(f"get({job}/{name})") for name in names)
        return [" ".join(text.split()) for text in texts]

    def is_closed(self, job):
        return self.game.wizard.thinks(f"hasattr({job},GOING)") == "1"

    def _all(self):
        return set(self.game.wizard.thinks(f"lcon(get({self.game.relay}/JOBS))").split())
