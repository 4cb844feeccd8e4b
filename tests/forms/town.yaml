# Mack has one of every kind of asset. He knows of Shade, and not of Whisper or the Vault.
characters:
  Mack:
    stats: {Influence: 3, Resources: 5, Armory: 2, Charisma: 3, Power Brokering: 2}
    areas: [Underworld, Media]
    knows: [Gina/Shade, Gina/Resources]
    assets:
      Jace: {type: contact, level: 3, area: Underworld, expertise: [Information Gathering]}
      Captain Reyes: {type: ally, level: 1, area: Law Enforcement}
      Lola Marsh: {type: ally, level: 4, area: Media, expertise: [Scandals, Blackmail]}
      Owl: {type: spy, level: 3}
      Dock Boys: {type: backup, level: 3}
      Manny: {type: retainer, level: 2, stats: {Wits: 3, Stealth: 2, Dexterity: 3, Brawl: 3, Perception: 2, Alertness: 2}}
  Gina:
    stats: {Influence: 1, Resources: 3}
    assets:
      Shade: {type: spy, level: 4}
      Whisper: {type: spy, level: 2}
  Bo: {}
  Will Harker: {}
organisations:
  Chantry: {members: [Gina]}
  Anarchs: {members: [Mack]}
places:
  Port Houston: {}
  Blue Room: {owners: [Mack], size: 1}
  Vault: {owners: [Gina], secret: true}
