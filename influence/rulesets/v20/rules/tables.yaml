# The numbers of the V20 rules. A game overrides any part under `tables:` in its house rules.
# Lists of five or six run from level 1 upwards.

areas:
  Academic: [Sciences, Academic Bureaucracy, Research, Records, Field Work, Engineering,
    Cultural Studies, Economics, Mathematics, Teaching]
  Arts & Community: [Performances, Charity Events, Neighborhoods, Area Knowledge, Local Gossip,
    Theater, Music, Visual Arts, Neighborhood Watch, Celebrities, Small Businesses]
  Business & Industry: [Investments, Buyouts, Insider Trading, R&D, Records, Stock Markets,
    Takeovers, Laundering, Accounting & Analysis, Corporate Assets, Money Laundering]
  Government: [City Council, Mayor's Office, Public Works, City Records, Inspections,
    City Finance, Parks and Rec, Red Tape, Emergency Management, Fire Department, Auditors]
  High Society: [Parties, Negotiation, Making Friends, Exclusive Access, Philanthropy,
    Power Brokering, Hot Gossip, Favors, Social Chameleon, Local Culture, Foreign Culture]
  Law Enforcement: [Investigations, Surveillance, Raids, Evidence, Records, Forensics, Arrests,
    Assassinations, SWAT, Rumors, Internal Affairs, Law Enforcement Bureaucracy]
  Legal: [Corporate Law, Prosecution, Defense, Courts, Litigation, Contract Law, Copyright Law,
    Real Estate Law, Criminal Law, Tax Law, International Law, Federal Law, Records]
  Media: [Blackmail, Local News, Advertising, TV, Movies, Newspapers, Conspiracy, Spin Control,
    Scandals, Investigative Journalism, Interviews, Press Access]
  Medical: [Forensic Pathology, First Aid, Pharmaceutical, Blood Banks, Clinics, Hospitals,
    Medical Records, Diseases, Surgery, Paramedics, Medical Testing, Psychiatry]
  Occult: [Metaphysics, Mythology, Folklore, Cults, Rare Objects, Occult History,
    Conspiracy Theories, Secret Societies, Mystic Lore, Parapsychology, Alternative Sciences]
  Religion: [Religious Scriptures, Community Outreach, Theology, Religious Activism,
    Religious History, Rites, Christianity, Islam, Hinduism, Buddhism, Paganism]
  Technology: [Programming, Hardware, R&D, Networking, Security Systems, Hacking, Robots,
    Electronics, Communications, Jury-Rigging, Industrial Espionage, Data Encryption]
  Transportation: [Shipping, Rail, Trucking, Aviation, Documentation and Certification,
    Travel Arrangements, Shipping Records, Smuggling, Shortcuts, Area Knowledge, Getaways]
  Underworld: [Sex Work, Information Gathering, Illegal Weapons, Fencing, Theft, Gangs,
    Illegal Drugs, Street Politics, Hits, Scrounging, Forgery, Assault, Kidnapping]

kinds:  # each may also be given `actions: [gather, rumors]`; actions.py has the defaults
  contact:
    backgrounds: [Contacts, Go-En]
    ranks: [Minor, Minor, Resourceful, Very Resourceful, Extremely Resourceful]
    dice: [6, 6, 6, 6, 6]
    expertise: [0, 0, 1, 2, 3]
  ally:
    backgrounds: [Allies, Batsu]
    ranks: [Moderate, Moderate, Influential, Very Influential, Extremely Influential]
    dice: [6, 6, 6, 6, 6]
    expertise: [0, 0, 1, 2, 3]
  spy:
    backgrounds: [Spies]
    ranks: [Average, Average, Skilled, Very Skilled, Extremely Skilled]
    dice: [6, 6, 8, 9, 10]
    edge: [0, 0, 0, 1, 2]
    tens_doubled_from: 5
  wraith:
    backgrounds: [Spirit Slaves]
    ranks: [Lesser, Lesser, Talented, Experienced, Veteran]
    dice: [6, 6, 9, 10, 11]
    edge: [0, 0, 0, 1, 2]
    tens_doubled_from: 5
  backup:
    backgrounds: [Backup]
    ranks: [Green, Trained, Experienced, Veteran, Elite]
    dice: [5, 6, 7, 8, 9]
    edge: [0, 0, 0, 1, 1]
    tens_doubled_from: 5
  retainer:
    backgrounds: [Retainers]

merits:  # by cost in points; each kind takes only the benefits that it has a use for
  Supernatural Asset:
    kinds: [contact, ally, spy, wraith, backup]
    points:
      3: {dice: 2, expertise: 1, edge: 1, actions: 1}
  Powerful Ally:
    kinds: [ally]
    from_level: 4
    grants: [gather, rumors]
    points:
      3: {dice: 1, areas: 1, expertise: 1}
      5: {dice: 2, areas: 2, expertise: 2}
      8: {dice: 3, areas: 3, expertise: 3}
  Pawns:
    kinds: [backup]
    points:
      3: {dice: 2, actions: 1}
      5: {dice: 3, actions: 2}

hires:  # Resources: each way to spend it, as the levels hired
  3: [[1]]
  4: [[2]]
  5: [[3], [1, 1]]
  6: [[4], [2, 2]]

pools:  # traits added together; a slash takes the best. actions.py has one for each action
  fight: Dexterity + Brawl/Melee/Firearms
  notice: Perception + Alertness
  resist: Wits + Subterfuge
  finance: Intelligence + Finance
  evade: Wits + Elusion
  sneak: Wits + Stealth
  broker: Charisma/Manipulation/Intelligence + Power Brokering

numbers:
  difficulty: 6
  least_difficulty: 3  # as far as modifiers can move it
  most_difficulty: 9
  expertise_dice: 2
  most_armory: 3
  naming_margin: 3
  destroying_margin: 4
  most_wounds: 7
  npc_dice: 6
  broker_difficulty: 3  # plus the dice brokered
  disabled_months: 1
  destroyed_months: 2
  most_countermeasures: 3
  most_vigilance: 3

domains:
  extents: [no ground of its own, one small building, one large building,  # from size 0
    "a tower, a block or a major crossing", a stretch of tunnels or an enclave, about 5 blocks]
  blocks_a_dot: 10  # for each size after those
  xp: [3, 3, 6, 9, 12, 10]  # for each dot in turn; the last repeats

animal_spies:  # a sheet needs every trait of any one line
- {Animalism: 2, Animal Ken: 3}
- {Animal Power: 1}

traits:
  attributes:
    Physical: [Strength, Dexterity, Stamina]
    Social: [Charisma, Manipulation, Appearance]
    Mental: [Perception, Intelligence, Wits]
  abilities:
    Talents: [Alertness, Athletics, Awareness, Brawl, Empathy, Expression, Intimidation,
      Leadership, Streetwise, Subterfuge]
    Skills: [Animal Ken, Crafts, Drive, Elusion, Etiquette, Firearms, Larceny, Melee, Performance,
      Security, Stealth, Survival]
    Knowledges: [Academics, Computer, Finance, Investigation, Law, Medicine, Occult, Politics,
      Power Brokering, Science, Technology]
  virtues: [Conscience, Self-Control, Courage]
  disciplines: [Animalism, Auspex, Celerity, Chimerstry, Dementation, Dominate, Fortitude,
    Necromancy, Obfuscate, Obtenebration, Potence, Presence, Protean, Quietus, Serpentis,
    Thaumaturgy, Vicissitude]
  backgrounds: [Influence, Resources, Armory, Domain, Territory]
  others: [Humanity, Willpower, Generation, Age, Animal Power, Ancient Ghoul, Fame, Herd, Mentor,
    Status, Conviction, Instinct, Dodge, Linguistics]

retainers:
  attribute_points: [6, 4, 3]
  ability_points: [11, 7, 4]
  virtue_points: 7
  freebie_costs: {attribute: 5, ability: 2, discipline: 10, virtue: 2, humanity: 1, willpower: 2}
  specialty_from: 4
  ghoul_gift: {Potence: 1}
  discipline_level_by_generation: {9: 1, 1: 2}  # from this generation on
  discipline_dots_by_age: {0: 2, 50: 4, 100: 6, 250: 8}  # from this age on
  blood_pool_by_age: {0: 2, 101: 3}
  levels:  # `peaks` attributes, and as many abilities, may go one over the cap
  - {attribute: 3, ability: 2, freebies: 15, age: 49, xp: 3}
  - {attribute: 3, ability: 3, freebies: 30, age: 49, xp: 3}
  - {attribute: 3, ability: 3, freebies: 45, age: 49, xp: 6}
  - {attribute: 4, ability: 4, freebies: 70, age: 100, xp: 9}
  - {attribute: 4, ability: 4, peaks: 1, freebies: 90, age: 250, xp: 12}
  - {attribute: 5, ability: 5, freebies: 120, age: 400, xp: 15, needs: {Ancient Ghoul: 1, Age: 300}}
