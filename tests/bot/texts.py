"""Text that the bot's tests share."""


def form(dice=9, asset="Jace"):
    return (
        f"Player Name: Mack%rAction 1:%rResource Name: {asset}%r"
        f"Action: Gather Information on Gina. Who has she been meeting?%rExpected Dice: {dice}"
    )


def flat(text):
    return " ".join(text.split())
