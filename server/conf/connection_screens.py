"""What a visitor sees before logging in."""

from django.conf import settings

_RULE = "|c" + "=" * 78 + "|n"
_SKYLINE = r"""
                    _                  .
              _    | |    ___         /:\     _
        ___  | |___| |   |:::|  __   |:::|___| |   ___
     __|:::|_|:|:::|:|___|:::|_|::|__|:::|:::|:|__|:::|__
""".strip("\n")


def connection_screen() -> str:
    demo = ["", "     This is a sample city. Its logins are printed where you started it."]
    return "\n".join(
        [
            _RULE,
            "|C" + _SKYLINE.replace("|", "||") + "|n",
            "",
            f"     |w{settings.SERVERNAME}|n. {settings.GAME_SLOGAN}",
            "",
            "     |wconnect <name> <password>|n   to play; put a name with spaces in quotes",
            "     |wcreate <name> <password>|n    to make a character, with a one-word name",
            *(demo if settings.INFLUENCE_DEMO else ()),
            "",
            "     Once in, |w+help|n lists the commands.",
            _RULE,
        ]
    )
