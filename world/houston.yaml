# Houston, 1994. Oil is down, the port is up, and someone has been moving crates off a freighter
# called the Santa Inez that are on no manifest. Everyone here is fictional.
#
# Marisol and Beaumont have given no orders yet, and Marisol has an empty Contacts slot.

rules:
  timezone: America/Chicago

characters:
  Marisol:  # organises the night shift on the docks, as she has since 1936
    stats: {Influence: 2, Resources: 2, Contacts: 3, Charisma: 4, Power Brokering: 2, Perception: 2,
      Alertness: 2, Wits: 3, Elusion: 1, Dexterity: 3, Brawl: 3, Intelligence: 2}
    areas: [Transportation, Underworld]
    stance: fight
    assets:
      Abuela Rosa:
        type: contact
        level: 1
        area: Arts & Community
        note: Runs a bakery on Navigation and hears everything by six in the morning.
      Tino:
        type: ally
        level: 3
        area: Underworld
        expertise: [Information Gathering]
        note: A bail bondsman who can find out what anyone owns. Marisol got his brother a union card.
      Night Shift:
        type: backup
        level: 2
        note: A dozen longshoremen with cargo hooks and long memories.

  Beaumont:  # lost one fortune in the oil bust, and means to make the next from the port
    stats: {Influence: 3, Resources: 5, Armory: 1, Manipulation: 4, Power Brokering: 3,
      Intelligence: 3, Finance: 4, Perception: 3, Alertness: 2, Wits: 3, Elusion: 2}
    areas: [Business & Industry, Government, High Society]
    knows: [Odessa/Dash]
    projects:
      Port Commission:
        needs: 12
        progress: 3
        text: Own three of the five commissioners before the wharf leases come up.
        rivals: [Odessa]
    assets:
      Councilman Voss:
        type: ally
        level: 4
        area: Government
        expertise: [Inspections, Red Tape]
        note: Chairs the committee that no one attends. Beaumont holds his mortgage.
      Pruitt:
        type: spy
        level: 4
        note: Twenty years in pipeline security. Notices who asks questions, and where they park.

  Odessa:  # keeps a gallery in Montrose, and a ledger of everyone who has cried in it
    stats: {Influence: 2, Resources: 4, Charisma: 4, Manipulation: 3, Intelligence: 3, Finance: 1,
      Perception: 4, Alertness: 2, Wits: 2, Elusion: 2}
    areas: [Media, High Society]
    knows: [Ezekiel/Dr. Amin]
    assets:
      Bitsy:
        type: contact
        level: 1
        area: High Society
        note: Has chaired every gala since 1971, and cannot keep a secret for the length of a lunch.
      Dash:
        type: ally
        level: 3
        area: Media
        expertise: [Scandals]
        note: The last real muckraker on a dying daily. Odessa pays his bar tab.
      Juno:
        type: spy
        level: 1
        note: A bicycle courier. No one looks at her twice.

  Quill:  # lives under downtown, and sells to all comers
    stats: {Influence: 1, Resources: 1, Perception: 4, Alertness: 3, Wits: 4, Elusion: 4,
      Animalism: 2, Animal Ken: 3}
    areas: [Technology]
    assets:
      Modem:
        type: contact
        level: 3
        area: Technology
        expertise: [Communications]
        note: A night operator at the telephone exchange, who thinks that Quill is a government man.
      The Flock:
        type: spy
        level: 3
        animal: true
        note: Four hundred grackles, on every wire in the city.
      Old Tom:
        type: spy
        level: 1
        note: Shines shoes at the tunnel's east stair, and knows every pair that passes.

  Ezekiel:  # holds a research chair at the Medical Center, and is never seen at faculty lunches
    stats: {Influence: 2, Resources: 3, Intelligence: 4, Finance: 1, Perception: 3, Alertness: 2,
      Wits: 2, Elusion: 1}
    areas: [Medical, Occult]
    sees_spirits: true
    assets:
      Dr. Amin:
        type: ally
        level: 3
        area: Medical
        expertise: [Blood Banks]
        note: Signs for the blood that goes missing. Ezekiel cured his daughter.
      The Drowned Boy:
        type: wraith
        level: 3
        note: Came up the bayou in the flood of 1935, and still drips.
      Mrs. Pike:
        type: retainer
        level: 2
        stats: {Perception: 3, Alertness: 3, Wits: 3, Subterfuge: 2, Dexterity: 2, Firearms: 2}
        note: Department secretary. Nothing reaches the Chantry but through her.

  Cole:  # runs whatever fits in a saddlebag, and wants the docks
    stats: {Influence: 1, Resources: 1, Armory: 2, Dexterity: 4, Melee: 3, Perception: 2,
      Alertness: 3, Wits: 3}
    areas: [Underworld]
    stance: fight
    assets:
      Skeeter:
        type: contact
        level: 1
        area: Underworld
        note: Tends bar at an icehouse on Telephone Road.
      The Bayou Club:
        type: backup
        level: 3
        note: A motorcycle club that follows whoever last won the argument.

  The Harbormaster:  # no one has met him
    npc: true
    stats: {Armory: 1, Resources: 4}
    assets:
      Port Detail:
        type: backup
        level: 3
        note: Paid twice, once by the city.

  The Passenger:  # came in the sixth crate. No player knows this name: see +npc/reveal
    npc: true
    secret: true
    stats: {Resources: 2, Perception: 4, Alertness: 3, Wits: 4, Elusion: 3}
    assets:
      The Stowaway:
        type: spy
        level: 2
        note: Came ashore with the crates, and has been learning everyone's habits since.
      Deckhands:
        type: backup
        level: 2
        note: What is left of the crew of the Santa Inez.

organisations:
  The Chantry: {members: [Ezekiel]}
  The Veracruz Pack: {members: [The Passenger], secret: true}

places:
  Ship Channel: {owners: [Marisol], size: 3}
  River Oaks: {owners: [Beaumont], size: 2, countermeasures: 2, vigilance: 1}
  Montrose: {owners: [Odessa], size: 2}
  The Tunnels: {owners: [Quill], size: 4, countermeasures: 1, vigilance: 2}
  Medical Center: {owners: [Ezekiel], size: 2, countermeasures: 1}
  Wharf Nine: {owners: [The Harbormaster], size: 1, countermeasures: 1}

orders:
  Odessa:
  - asset: Dash
    action: cripple
    target: Ezekiel/Dr. Amin
    influence: 2
    expertise: Scandals
    text: Run the story about the missing blood. Front page, with the doctor's picture.
  - asset: Bitsy
    action: gather
    target: Beaumont
    text: He is selling the Remingtons. What does he need the money for?
    answer: >-
      Bitsy has it from the auctioneer's wife: the money went to a shipping agent in Veracruz, in
      three payments, and the last was late. He has also been asking who on the port commission
      has debts.

  Quill:
  - asset: Modem
    action: gather
    target: The Chantry
    influence: 1
    expertise: Communications
    text: Who do they call after midnight?
    answer: >-
      One number, eleven times in a month, never for more than a minute. It rings in a customs
      shed on Wharf Nine that is supposed to have been empty since March.
  - asset: The Flock
    action: scout
    at: Wharf Nine
    text: Count the crates coming off the Santa Inez.
    answer: >-
      Six crates came off and five were trucked away. The birds will not perch on the shed that
      holds the sixth.
  - {asset: Old Tom, action: monitor, at: The Tunnels, standing: true}

  Ezekiel:
  - {asset: Mrs. Pike, action: counterintel, target: The Chantry, influence: 1, standing: true}
  - asset: The Drowned Boy
    action: surveil
    target: Odessa
    text: Someone is feeding that reporter. See whom she meets.
    answer: >-
      Twice she meets a rumpled man in a back booth, and passes him a folder with a hospital's
      crest on it. The boy says that she shivered when he read over her shoulder.
  - asset: Dr. Amin
    action: uncover
    target: Odessa
    text: She gives to the hospital. The development office will have a file.

  Cole:
  - asset: The Bayou Club
    action: attack
    target: The Harbormaster
    at: Wharf Nine
    influence: 1
    text: Ride in, drag him out, and let everyone see it.
  - asset: Skeeter
    action: rumors
    text: What are people saying about the port?

  The Harbormaster:
  - {asset: Port Detail, action: secure, at: Wharf Nine, standing: true}

rumors:
- {about: Underworld, text: The crew of the Santa Inez were paid off in gold and have not been seen since.}
- {about: Underworld, false: true, text: The Coast Guard means to raid the whole east bank before Easter.}
- {about: Underworld, grade: 2, text: A city inspector has been pricing what it would take to shut the union hall.}
- {about: Underworld, grade: 3, text: Whoever signs as harbormaster has used the same handwriting since 1914.}
- {about: High Society, text: A River Oaks household has let its gardeners go and hired men with earpieces.}
