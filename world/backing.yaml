# A river town, where everything is borrowed from the Guild or the Legions. Everyone is fictional.

rules:
  rulesets: [backing]

characters:
  Tamsin:  # a caravan factor with a road to open
    stats: {Manipulation: 3, Bureaucracy: 3}
  Orrin:  # a quartermaster who has asked for too much lately
    stats: {Manipulation: 2, Bureaucracy: 4}
  Vesh:  # has a foot in each camp
    stats: {Manipulation: 4, Bureaucracy: 1}

state:
  backing:
    records:
      standing:
      - {character: Tamsin, organisation: Guild, backing: 3}
      - {character: Orrin, organisation: Legions, backing: 4, history: 6}
      - {character: Vesh, organisation: Guild, backing: 1}
      - {character: Vesh, organisation: Legions, backing: 2}
