# A port city, where a prosecutor is closing in on a gambling ring. Everyone is fictional.

rules:
  rulesets: [tokens]

characters:
  Ivanovitz:  # a prosecutor, who does everything on the record
    stats: {Charm: 6, Intuition: 8}
  Drego:  # a wine merchant to the world, and the ring's master in secret
    stats: {Charm: 9, Intuition: 5}
  Hernando:  # a sergeant in want of armour
    stats: {Charm: 10, Intuition: 7}
  Miriam:  # an engineer with strange friends
    stats: {Charm: 8, Intuition: 12}
  Watch:  # the city's constables, played by the storytellers
    npc: true

state:
  tokens:
    records:
      pool:
      - {character: Ivanovitz, sphere: Government, mode: overt, rank: 10}
      - {character: Drego, sphere: Criminal, mode: covert, rank: 12}
      - {character: Drego, sphere: Mercantile, mode: overt, rank: 2}
      - {character: Hernando, sphere: Military, mode: overt, rank: 4}
      - {character: Miriam, sphere: Techmancery, mode: overt, rank: 4}
      - {character: Miriam, sphere: Intelligence, mode: covert, rank: 3}
      - {character: Watch, sphere: Government, mode: overt, rank: 5}
      schemer:
      - {character: Drego, ap: 1}
      gift:
      - {character: Drego, name: Money Is Power}
      - {character: Miriam, name: Strange Allies}
