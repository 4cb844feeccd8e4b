# A city in its fourth cycle, with one of everything that a world file can hold.
rules: {timezone: America/Chicago}
window: {cycle: 4, opens: 2027-02-20, deadline: 2027-03-12}
characters:
  Ann:
    stats: {Influence: 4, Resources: 4, Allies: 3, Contacts: 2, Wits: 4, Power Brokering: 2}
    specialties: {Wits: Ambushes}
    areas: [Underworld, Media]
    stance: fight
    brokered: {area: Government, dice: 2, spent: 1}
    spent_in_scenes: 1
    knows:
    - Bob/Gus
    - Bob/Resources
    - {about: Bob/Moth, owner_known: false, learned: 2027-01-30, source: cycle 2}
    - {about: Bob/Old Ned, detail: a level 1 spy}
    - {about: Docks, owner: Bob}
    - {about: Transportation, kind: area, owner: Bob}
    assets:
      Hal: {type: ally, level: 3, area: Underworld, expertise: [Theft], note: "=Owes Ann |r100%."}
      Ida: {type: contact, level: 2, area: Media, disabled_until: 2027-03-21}
      Pia: {type: contact, level: 1, area: Media, approved: false, note: A stringer.}
      Rent-a-Spy: {type: spy, level: 2, hired: true, renews: true}
      Manny:
        type: retainer
        level: 2
        stats: {Wits: 3, Stealth: 2}
        specialties: {Stealth: Crowds}
        ghoul_age: 12
    notes:
      Plans: {text: "Wait.\n\nThen strike: at the café.", pending: Strike now.}
      Haven: {category: Places, returned: A castle., reason: Too grand.}
    staff_notes:
      Plans: {text: She is being watched.}
  Bob:
    stats: {Influence: 1, Resources: 3, Spies: 4, Domain: 2}
    areas: [Transportation]
    resources_lost: {dots: 2, next_back: 2027-03-21}
    assets:
      Gus: {type: spy, level: 4, sees_spirits: true}
      Moth: {type: spy, level: 2}
      Old Ned: {type: spy, level: 1, gone: true}
      Wren: {type: spy, level: 3, destroyed_until: 2027-04-20}
      Crew: {type: backup, level: 2}
    notes:
      Gus: {category: Spies, text: "Gus is a level four spy, in Bob's own words."}
  Cy:
    submitted: false
    assets:
      Dot: {type: contact, level: 1, area: Media}
  The Sheriff:
    npc: true
    sees_spirits: true
    assets:
      Hounds: {type: backup, level: 3}
  Elder Voss: {status: retired, stats: {Resources: 5}}
organisations:
  Chantry: {members: [Bob, The Sheriff]}
places:
  Docks: {owners: [Bob], guests: [Cy], size: 1, countermeasures: 1}
  The Vault: {owners: [The Sheriff], size: 1, secret: true}
orders:
  Ann:
  - {asset: Hal, action: cripple, target: Bob/Moth, influence: 1, difficulty: 7, text: Frame him.}
  - asset: Rent-a-Spy
    number: 3
    action: scout
    at_as_typed: the cellar
    ruling: at The Vault
    answer: A steel door.
  - {asset: Manny, number: 4, action: unread, text: Do the usual.}
  Bob:
  - {asset: Crew, action: secure, at: Docks, standing: true}
  - {asset: Gus, action: counterintel, target: Chantry, standing: true}
  Cy:
  - {asset: Dot, action: rumors}
rumors:
- {about: Media, text: The paper is for sale., heard_by: [Cy]}
- {about: Chantry, text: They have a new regent., grade: 2, false: true}
