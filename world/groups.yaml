# A mill city, where two vampires are about to found a coterie. Everyone is fictional.

rules:
  rulesets: [groups]

characters:
  Ines: {}  # an exile with a plan
  Marek: {}  # the only one who followed her
  Dov: {}  # leads a pack that has had a bad winter
  Wren: {}  # his second

state:
  groups:
    records:
      nature:
      - {character: Ines, venue: vampire}
      - {character: Marek, venue: vampire}
      - {character: Dov, venue: werewolf}
      - {character: Wren, venue: werewolf}
      member:
      - {character: Dov, group: dogs, rank: 2}
      - {character: Wren, group: dogs}
      group:
      - id: dogs
        name: Slag Dogs
        type: pack
        members: [Dov, Wren]
        power: 4
        finesse: 2
        resistance: 3
        experience: 4
        totem_points: 5
        details:
          concept: Wardens of the dead steelworks.
          territory: The Flats
          doctrine 1: Nothing leaves the furnace.
          doctrine 2: Feed the pack first.
          doctrine 3: Spare the herd.
          aspiration: Put the furnace spirit to sleep.
          virtue: Steadfast
          creed: Blunt
        merits: {Den: 3, Allies: 3, Resources: 2}
        rites: {Chain Rage: 1, Sacred Hunt: 2, Hidden Path: 3}
        conditions:
          Casualties: {note: "Old Pike, the night watchman."}
          Heresy: {note: The herd is ours to cull., tally: 1}
        track: {lethal: 2, frozen: 1}
        held: true
      - id: tollmen
        name: Tollmen
        type: cult
        npc: true
        power: 3
        finesse: 3
        resistance: 3
        esotery: 3
        details: {concept: They worship what lives under the bridges.}
