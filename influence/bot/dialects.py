"""What differs between the servers, as the blanks of relay.mush.

`longest` is a record's size in the queue. It is below that of any line which the server has
silently cut. `first` says whether our commands are matched before those of players' objects.
`fit` is what is set on the bot's character.
"""

RELAY = "[v(INFLUENCE_RELAY)]"
INSTALLER = "[v(INFLUENCE_NEW)]"

# With the stock limit, a burst of commands would halt the relay.
_LONGER_QUEUE = f"@queuemax [owner({RELAY})]=5000"
# The bot's text reaches an added command as it was sent. It is evaluated once, with no powers.
_AS_THE_BOT = "objeval(%#,s(%4))"
_LISTED_COMMANDS = "regmatch(lcstr(lcmds(%0,~)),%1)"

# On TinyMUX only #1 can add a command, or read an attribute that royalty cannot. These go on #1.
_AS_GOD = "@trigger me/INFLUENCE_START;"
_GOD_CODE = (
    f"&D.VAULT {INSTALLER}=ifelse(strmatch(%@,v(INFLUENCE_RELAY)),localize("
    "[setq(0,get(%@/VA))][setq(1,INFLUENCE_Q.[abs(%0)])]"
    "[case(%1,fetch,get(%q0/%q1),clear,set(%q0,%q1:),store,[set(%q0,%q1:%2)]1,1)]),)\n"
    f"&D.GOD {INSTALLER}=@admin attr_access=INFLUENCE_Q.* dark;"
    "@function/privileged influence_vault=me/INFLUENCE_VAULT;"
    f"@addcommand +infbot={RELAY}/C.BOT;"
    f"@dolist [v(INFLUENCE_COMMANDS)]={{@addcommand +##={RELAY}/C.TYPED}}"
)
_FORGET_COMMANDS = "@dolist [v(INFLUENCE_COMMANDS)] infbot={@delcommand +##}"
_OWN_STARTUP = f"[edit(get(me/STARTUP),{_AS_GOD},)]"

_TINYMUX = {
    "installer": "#1%, since no one else can keep orders from royalty and from players' objects",
    "allowed": "strmatch(%!,#1)",
    "prepare": "",
    "extra": _GOD_CODE,
    "adopt": (
        f"{_FORGET_COMMANDS};think null([set(me,INFLUENCE_VAULT:[get({INSTALLER}/D.VAULT)])]"
        f"[set(me,INFLUENCE_START:[get({INSTALLER}/D.GOD)])]"
        f"[set(me,INFLUENCE_COMMANDS:[get({RELAY}/COMMANDS)])]"
        f"[set(me,STARTUP:{_AS_GOD}{_OWN_STARTUP})]"
        # Or #1 is told "Set." for each line that is queued there.
        f"[set(get({RELAY}/VA),QUIET)]"
        # 0.2.0 kept its queue under other names.
        f"[iter(lattr(setr(0,get({RELAY}/VA))/Q.*),"
        f"[set(%q0,INFLUENCE_##:[get(%q0/##)])][set(%q0,##:)])]);{_AS_GOD}"
    ),
    "disown": (
        f"{_FORGET_COMMANDS}\n@function/delete influence_vault\n"
        f"think set(me,STARTUP:{_OWN_STARTUP})\n@wipe me/INFLUENCE_*"
    ),
    "upgrade": "",
    "start": "",
    "power": "INHERIT",
    "halted": "HALTED",
    # Boards that only staff may write to test for this flag.
    "equip": f"@set {RELAY}=WIZARD\n{_LONGER_QUEUE}",
    "dig": "create(Influence Bot Room,10,r)",
    # The time is stored as local text, so reading it as UTC survives a change of zone.
    # Objects from a very old database have none, and get 0.
    "id": "%0:[max(0,convtime(ctime(%0),utc))]",
    "wizard": "hasflag(%0,WIZARD)",
    "royalty": "hasflag(%0,ROYALTY)",
    "guest": "haspower(%0,guest)",
    "gone": "hasflag(%0,GOING)",
    "trusted": "cor(strmatch(%1,_*),hasflag(%0/%1,wizard))",
    "hidden": "hidden",
    "hash": "sha1(%0)",
    "defines": _LISTED_COMMANDS,
    "bytes": "strmem",
    "longest": "7800",
    "players": "search(type=player)",
    "listed": "900",
    "store": "influence_vault(%0,store,%1)",
    "fetch": "influence_vault(%0,fetch)",
    "clear": "influence_vault(%0,clear)",
    "working": "strmatch(influence_vault(0,test),1)",
    "first": "strmatch(influence_vault(0,test),1)",
    "tidy": "",
    "evaluated": _AS_THE_BOT,
    "raw": "[set(me/C.TYPED,no_parse)][set(me/C.BOT,no_parse)]",
    "unraw": "",
    "mail": "@mail/quick %q8/[before(%q7,|)]=after(%q7,|)",
    "description": "DESC",
    "failure": "FAIL",
    "nowhere": "@link %q0=variable",
    "fit": "@set [u(F.BOT)]=UNICODE;",
    "destroy": "@destroy/override",
}

# Royalty reads every attribute on PennMUSH, but not another's mail. So a record is a mail to the
# bot, and its slot holds the mail's number. The mailbox is emptied whenever the queue is.
_MAILS = "lmath(add,mail(u(F.BOT)))"

_PENNMUSH = {
    "installer": "a wizard",
    "allowed": "hasflag(%!,WIZARD)",
    "prepare": "@sockset =NOQUOTA,yes",
    "extra": "",
    "adopt": "",
    "disown": "",
    "upgrade": "",
    # An added command takes its own prefixes, such as a game's +i, unless they are ambiguous.
    "start": (
        "@dolist [v(COMMANDS)] infbot={@command/add/noparse +##;@command/add +##_;"
        "@command/add +##-;@hook/override/inline +##=%!,ifelse(strmatch(##,infbot),C.BOT,C.TYPED)};"
    ),
    "power": "WIZARD",
    "halted": "HALT",
    "equip": "",
    "dig": "dig(Influence Bot Room)",
    "id": "objid(%0)",
    "wizard": "hasflag(%0,WIZARD)",
    "royalty": "hasflag(%0,ROYALTY)",
    "guest": "haspower(%0,guest)",
    "gone": "hasflag(%0,GOING)",
    # Players can set their own _ attributes here, and then they own them.
    "trusted": "cor(hasflag(%0/%1,wizard),hasflag(owner(%0/%1),WIZARD))",
    "hidden": "mortal_dark",
    "hash": "digest(sha1,%0)",
    "defines": "t(regrepi(%0,**,%1))",
    "bytes": "strlen",
    "longest": "4000",
    "players": "lsearch(all,type,player)",
    "listed": "900",
    "store": (
        f"[setq(1,{_MAILS})][mailsend(u(F.BOT),Queue/%1)]"
        f"[ifelse(gt(setr(2,{_MAILS}),%q1),[set(%va,Q.%0:%q2)]1,0)]"
    ),
    "fetch": "ifelse(isint(get(%va/Q.%0)),mail(u(F.BOT),get(%va/Q.%0)),get(%va/Q.%0))",
    "clear": "set(%va,Q.%0:)",
    "working": "1",
    "first": "1",
    "tidy": (
        f"@switch/inline cand(u(F.ISBOT,%#),eq(get(%va/ACK),get(%va/SEQ)),{_MAILS})=1,"
        "{@force/inline %#={@mail/clear all;@mail/purge}};"
    ),
    "evaluated": _AS_THE_BOT,
    "raw": "",
    "unraw": "@dolist/inline [v(FORMER)]={@hook/override +##};",
    "mail": "@mail %q8=[before(%q7,|)]/[after(%q7,|)]",
    "description": "DESCRIBE",
    "failure": "FAILURE",
    "nowhere": "@link %q0=variable",
    "fit": "",
    "destroy": "@nuke",
}

# With enable_tstamps off, objid() is a bare dbref, which a later player would inherit. The relay
# then stamps players and jobs itself. Those whom 0.2.0 knew by a bare dbref keep that,
# as does #1, whom nothing can stamp.
_STAMP = "get(%0/_INFLUENCE_ID)"
# RhostMUSH cannot add a command. An alias of `version` is matched before any player's object, and
# a hook that refuses it sees the line as typed. A game's own hook object must have the powers.
_HOOKS = "#[config(hook_obj)]"
_ALIASES = (
    f"@switch isdbref({_HOOKS})=0,{{@admin hook_obj=[rest(num(me),#)]}};"
    "@wait 0={@switch u(DO.TAKEHOOK)=1,{@hook/permit version;@hook/fail version;"
    "@dolist [v(COMMANDS)]={@admin alias=+## version}}};"
)

_RHOSTMUSH = {
    "installer": "an immortal%, since a cloaked one would otherwise seem to be destroyed",
    "allowed": "gte(bittype(%!),6)",
    "prepare": "@set me=SIDEFX",
    "extra": (
        f"&DO.KEEPID {INSTALLER}=ifelse(cor(strmatch(objid(%0),*:*),"
        "not(cor(hastype(%0,PLAYER),hasattr(%0,INFLUENCE_JOB)))),,set(%0,_INFLUENCE_ID:%0))\n"
        f"&D.PERMIT {INSTALLER}=not(strmatch(%m,+*))\n"
        f"&D.REFUSED {INSTALLER}=u(RELAY/DO.PUT,%#,line,,,%m)\n"
        f"&DO.TAKEHOOK {INSTALLER}=ifelse(controls({_HOOKS},me),"
        f"[null([set({_HOOKS},P_VERSION:[v(D.PERMIT)])]"
        f"[set({_HOOKS},AF_VERSION:[edit(v(D.REFUSED),RELAY,num(me))])])]1,0)"
    ),
    "adopt": "",
    "disown": (
        "@hook/clear/permit version\n@hook/clear/fail version\n"
        f"think [null([set({_HOOKS},P_VERSION:)][set({_HOOKS},AF_VERSION:)])]"
    ),
    "upgrade": (
        "[ifelse(strlen(get(%va/NONCE)),map(me/DO.KEEPID,[searchng(type=player)] "
        "[ifelse(isdbref(v(JOBS)),lcon(v(JOBS)),)]),)]"
    ),
    "start": _ALIASES,
    "power": "INHERIT",
    "halted": "HALT",
    "equip": f"@set {RELAY}=SIDEFX\n@chown {RELAY}=me\n@set {RELAY}=INHERIT !HALT\n{_LONGER_QUEUE}",
    # In 5.8.4, dig() writes past its buffer.
    "dig": "create(Influence Bot Room,,r)",
    "id": (
        f"ifelse(strmatch(first({_STAMP},:),%0),{_STAMP},"
        "ifelse(cor(strmatch(objid(%0),*:*),hastype(%0,ROOM)),objid(%0),"
        f"[null(set(%0,_INFLUENCE_ID:%0:[secs()][rand(1000)]))]"
        f"[ifelse(strlen({_STAMP}),{_STAMP},%0)]))"
    ),
    "wizard": "gte(bittype(%0),5)",
    "royalty": "gte(bittype(%0),2)",
    "guest": "hasflag(%0,GUEST)",
    "gone": "cor(hasflag(%0,GOING),hasflag(%0,RECOVER))",
    "trusted": "cor(strmatch(%1,_*),hasflag(%0/%1,royalty))",
    "hidden": "mdark",
    "hash": "crc32(%0)",
    "defines": _LISTED_COMMANDS,
    "bytes": "strlenraw",
    "longest": "3800",
    "players": "searchng(type=player)",
    "listed": "450",
    # No one below a wizard can examine what an immortal owns.
    "store": "[null(set(%va,Q.%0:%1))]1",
    "fetch": "get(%va/Q.%0)",
    "clear": "set(%va,Q.%0:)",
    "working": "1",
    "first": f"hasattr({_HOOKS},AF_VERSION)",
    "tidy": "",
    "evaluated": "%4",
    "raw": "[set(me/C.TYPED,no_parse)]",
    "unraw": "@dolist [v(FORMER)]={@admin alias=+## !};",
    "mail": "mail/send %q8=[before(%q7,|)]//[after(%q7,|)]",
    "description": "DESC",
    "failure": "FAIL",
    "nowhere": "@link %q0=home",
    # A guildmaster could otherwise put a @listen on the bot, and keep all that it hears.
    "fit": "@toggle [u(F.BOT)]=utf8;@set [u(F.BOT)]=NO_MODIFY NO_EXAMINE;",
    "destroy": "@destroy/override",
}

DIALECTS = {"tinymux": _TINYMUX, "pennmush": _PENNMUSH, "rhostmush": _RHOSTMUSH}
