# A port city with a harbor bill before its council. Everyone is fictional.

rules:
  rulesets: [periphery]

characters:
  Marlowe:  # a councilman with more friends than he can keep
    stats: {Influence: 2, Fame: 1, Arcane: 1, Charisma: 3, Leadership: 3, Politics: 2,
            Perception: 3, Investigation: 2}
  Odile:  # speaks for the dockers
    stats: {Influence: 2, Charisma: 4, Leadership: 3, Etiquette: 1}
  Quill:  # a columnist with a grudge
    stats: {Influence: 1, Fame: 2, Charisma: 3, Leadership: 3, Subterfuge: 3}
  Wren:  # new in town, with starting points to place
    stats: {Influence: 1, Charisma: 2, Leadership: 2}

state:
  periphery:
    records:
      standing:
      - {character: Marlowe, points: {Politics: 6, Media: 4}}
      - {character: Odile, points: {Labor: 5}}
      - {character: Quill, points: {Media: 8}}
      event:
      - {number: 1, title: The Harbor Bill, progress: 4, goal: 10}
