from influence.houserules import GameRules


class Rules(GameRules):
    pass
