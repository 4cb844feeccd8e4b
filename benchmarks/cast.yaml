# Those whom round.txt names. No generated character moves against them.
characters:
  Mack:
    stats: {Influence: 2, Resources: 5, Charisma: 3, Manipulation: 4, Power Brokering: 2, Domain: 2, Backup: 1}
    areas: [Underworld, Media]
    assets:
      Jace: {type: contact, level: 3, area: Underworld, expertise: [Information Gathering]}
      Captain Reyes: {type: ally, level: 1, area: Law Enforcement}
      Owl: {type: spy, level: 3}
      Crew: {type: backup, level: 1}
  Gina:
    stats: {Influence: 3, Perception: 3, Alertness: 2, Manipulation: 3, Power Brokering: 2}
    areas: [High Society]
    assets:
      Shade: {type: spy, level: 4}
  Idle:
    stats: {Influence: 1}
    assets:
      Rook: {type: spy, level: 1}
places:
  Port Houston: {}
orders:
  Mack:
    - {asset: Jace, action: gather, target: Gina}
    - {asset: Owl, action: surveil, target: Gina}
  Gina:
    - {asset: Shade, action: scout, at: Port Houston}
