# A game overrides any of this under `rulesets: {backing: ...}` in its house rules.
# What is marked "ours" is not in the original rules.

pool: [Manipulation, Bureaucracy]  # an organisation may have its own
other_traits:  # ours: what else a storyteller may call for
  [Appearance, Charisma, Intelligence, Wits, Larceny, Lore, Presence, Socialize, War]
target: 7  # a die succeeds on this or more, and a 10 counts twice
loan_days: 14  # ours: then a reminder, and no penalty

backgrounds:  # a loan comes back, and anything else is used up; `dots` may describe each rating
  Artifact: {loan: true}
  Command: {loan: true}
  Followers: {loan: true}
  Manse: {loan: true}
  Connections: {of: group}  # `of` is what a request must name: Connections:House Cathak
  Mentor: {of: trait}
  Resources: {}

rarities:  # `most` is by Backing, and `granted` and `refused` are history by dots; each from 1 up
  common:
    multiplier: 1
    most: [2, 3, 4, 5, 5]
    granted: [1, 1, 1, 2, 2]
    refused: [0, 0, 0, 1, 1]
  uncommon:
    multiplier: 2
    most: [1, 2, 3, 4, 5]
    granted: [1, 2, 3, 4, 5]
    refused: [0, 1, 1, 2, 2]
  rare:
    multiplier: 3
    most: [0, 1, 1, 2, 2]
    granted: [2, 4, 6, 8, 10]
    refused: [1, 2, 3, 4, 5]

organisations:  # a rarity that is not here is put to a storyteller, once
  Guild:
    rarities: {Resources: common, Artifact: uncommon, "Connections:Immaculate Order": rare}
  Legions:
    rarities: {Command: common, "Connections:House Cathak": uncommon, "Mentor:Socialize": rare}
