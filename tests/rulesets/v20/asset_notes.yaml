# Model-written and model-labelled asset notes. tools/read_notes.py describes the format.
- {kind: contact, level: 2, areas: [Law Enforcement], text: "Sal is a two dot contact in the police. We bowl on Thursdays."}
- {kind: contact, level: 3, areas: [Media], expertise: [Scandals], text: "Contacts 3 (Media)%rDee writes the gossip page. Expertise - Scandals"}
- {kind: contact, level: 4, areas: [Medical], expertise: [Blood Banks, Medical Records], text: "[Name] Dr. Rao [Level] 4 [Realm] Medical [Expertise] Blood Banks & Medical Records [Leverage] I know about the pills."}
- {kind: contact, level: 3, areas: [Legal], expertise: [Courts], text: "Name.........: Pru%rRating.......: ***%rInfluence....: Legal%rExpertise....: Courts%rHook.........: her brother's parole"}
- {kind: contact, level: 3, areas: [Underworld], expertise: [Fencing], text: "1. Lefty Marsh%r2. Pawnbroker (Resourceful contact)%r3. Underworld%r4. Fencing%r5. I sold him a watch.%r6. He owes me."}
- {kind: contact, level: [1, 2], areas: [Transportation], text: "minor contact. benny, night dispatcher for yellow cab. area of influence is transportation, no expertise since hes minor. i tip well"}
- {kind: contact, level: 5, areas: [Government], expertise: [City Council, Red Tape, Parks and Rec], text: "Marguerite has run the clerk's office for thirty years, and is my Extremely Resourceful contact in Government. Her areas of expertise are City Council, Red Tape, and Parks and Rec, and she has never once been wrong."}
- {kind: contact, level: 4, areas: [Technology], expertise: [Hacking, R&D], text: "Zed | Contact ●●●●○ | Technology | Hacking, R&D | met on a BBS"}
- {kind: contact, level: 3, areas: [Law Enforcement], expertise: [Forensics], text: "**Name:** Ida%r**Tier:** Resourceful+%r**AoI:** Police%r**AoE:** forensic%r**Why:** blackmail"}
- {kind: contact, level: 1, areas: [Religion], text: "== CONTACT ==%rFather Tom%r%rLEVEL%r1%r%rAREA OF INFLUENCE%rReligion%r%rAREA OF EXPERTISE%rN/A (Minor contacts get none)%r%rLEVERAGE%rConfession works both ways."}
- {kind: contact, level: 3, areas: [Academic], expertise: [Research], text: "Name: Ola Level: 3 Area: Academics Expertise: Research Relationship: old student"}
- {kind: contact, level: 4, areas: [Occult], expertise: [Cults, Rare Objects], text: "Very Resourceful Contact (4th dot)%r- Job: bookseller%r- Sphere: Occult%r- Areas of Expertise:%r  * Cults - he got out of one%r  * Rare Objects - he sells them%r- How we met: an auction"}
- {kind: contact, level: 3, areas: [High Society], expertise: [Hot Gossip], text: "Bitsy knows everyone. This is the third dot of my Contacts. She's a High Society contact with Hot Gossip as her expertise."}
- {kind: contact, level: 2, areas: [Medical], text: "Nurse at Ben Taub, a Level 1 trauma center. Level 2 contact, Medical. She specializes in first aid but that's just color."}
- {kind: contact, level: 3, areas: [Business & Industry], expertise: [Accounting & Analysis], text: "lvl3 / business / accounting and analysis / Walt, a CPA who does my books"}
- {kind: contact, level: 3, areas: [Underworld], expertise: [Illegal Drugs], text: "Level = 3; Area = Underwrld; Expertise = Drugs; Role = dealer"}
- {kind: contact, level: [1, 2], areas: [Arts & Community], text: "One of my two Minor contacts from Contacts 4. Area of Influence: Arts and Community. Area of Expertise: none. Runs an open mic."}
- {kind: contact, level: 3, areas: [Media], expertise: [Local News], text: "Q: What is the contact's connected Area of Influence?%rA: Media.%rQ: If applicable what is the contact's Area of Expertise?%rA: Local News, because she works the city desk.%rQ: Level?%rA: Three"}
- {kind: contact, fault: true, text: "Level 3. Area of Influence: Law Enforcement. Expertise: Homicide."}
- {kind: contact, fault: true, text: "Level: 4%rArea: Media%rExpertise: TV, Cooking"}
- {kind: contact, fault: true, text: "A level 3 Media contact. Her expertise is in origami."}
- {kind: contact, fault: true, text: "Level: 1%rArea of Influence: Narnia%rHe was a cop once."}
- {kind: ally, level: 4, areas: [Underworld], expertise: [Gangs, Assault], text: "Kenny is a Very Influential Ally with Areas of Expertise in Gangs and Assault. He runs the Eastside Kings."}
- {kind: ally, level: 4, areas: [Government], expertise: [City Records, Inspections], text: "Allies •••• -- Deputy Comptroller Haas%rInfluence Area >> Government%rExpertise >> Government Records / Inspections"}
- {kind: ally, level: [1, 2], areas: [Legal], text: "My sister Joan, an ally of Moderate power. She is a public defender (Legal) and would do anything for me."}
- {kind: ally, level: 5, areas: [Occult, Academic], expertise: [Cults, Folklore, Research, Records, Mythology], merits: {Powerful Ally: 3, Supernatural Asset: 3}, text: "Level 5 Ally. Merits: Powerful Ally (3pt), Supernatural Asset (3pt)%rAreas of Influence: Occult and Academic%rAreas of Expertise: Cults, Folklore, Mythology (Occult); Research, Records (Academic)"}
- {kind: ally, level: 4, areas: [Media, Legal], expertise: [TV, Courts], merits: {Powerful Ally: 5}, text: "I put my 5-point Powerful Ally merit on Judge Kay (4 dots). AoI: Media + Legal. AoE: TV + Courts."}
- {kind: ally, level: 3, areas: [Law Enforcement], expertise: [Raids], text: "Captain Ruiz is a powerful ally to have. He is Influential (level three), works in Law Enforcement, and specializes in raids."}
- {kind: ally, level: 3, areas: [Transportation], expertise: [Smuggling], text: "Ally #3: Big Lou - Transportation (Smuggling). Teamster boss."}
- {kind: ally, level: 2, areas: [High Society], text: "%chName:%cn Muffy%r%chDots:%cn oo%r%chArea:%cn High Society%r%chExpertise:%cn --%r%chNotes:%cn Throws parties."}
- {kind: ally, level: 5, areas: [Business & Industry], expertise: [Buyouts, Takeovers, Money Laundering], text: "ALLY NAME - CARSON VOSS%rRANK - EXTREMELY INFLUENTIAL%rAREA OF INFLUENCE - BUSINESS & INDUSTRY%rAREAS OF EXPERTISE - 1) BUYOUTS 2) TAKEOVERS 3) MONEY LAUNDERING"}
- {kind: ally, level: 4, areas: [Medical], expertise: [Surgery, Hospitals], text: "| Name | Dr. Wu |%r| Level | 4 |%r| Area of Influence | Medical |%r| Expertise 1 | Surgery |%r| Expertise 2 | Hospitals |"}
- {kind: ally, level: 4, areas: [Religion], expertise: [Theology, Rites], text: "level: iv%rarea_of_influence: religion%rexpertise: [theology, rites]"}
- {kind: ally, level: 3, areas: [Technology], expertise: [Security Systems], text: "An influential ally (Technology), Priya installs alarms. Security Systems is her area of expertise. We met in 1991."}
- {kind: spy, level: 4, text: "Vera is my Very Skilled spy (9 dice, +1 diff to detect). A PI with two ex-husbands."}
- {kind: spy, level: 2, text: "Spy Name: Moth%rSpies 2%rJob: hotel maid, and a skilled pickpocket"}
- {kind: spy, level: [1, 2], animal: true, text: "An Average animal spy: a one-eyed crow. I have Animalism 2 and Animal Ken 3."}
- {kind: spy, level: 3, animal: true, text: "Species: Rat%rRank: Skilled%rLives under the Ritz."}
- {kind: spy, level: 1, text: "1-dot spy. Works for animal control. Threat level: 5, if you ask him."}
- {kind: spy, level: 5, merits: {Supernatural Asset: 3}, text: "*** THE WIDOW ***%rSpy ★★★★★%rShe is a Nosferatu, by the Supernatural Asset merit."}
- {kind: spy, level: 3, text: "Skilled (3/5). Bike courier. Nothing supernatural about him, and no merits."}
- {kind: wraith, level: 3, text: "Talented wraith. Died in 1919, a veteran of the Marne. I hold his medal."}
- {kind: wraith, level: [1, 2], text: "Name: Little Anne%rType: Lesser Wraith%rFetter: a doll"}
- {kind: wraith, level: 4, text: "Spirit Slaves 4 - the Conductor, who haunts Union Station."}
- {kind: backup, level: 3, text: "Backup Type: 12 bikers%rBackup ••• (Experienced, 7 dice)%rWhat is the ally's connected Area of Influence? Underworld"}
- {kind: backup, level: 4, merits: {Pawns: 3}, text: "Veteran Backup with Pawns (3 pts). Ten ex-Rangers, an elite bunch."}
- {kind: backup, level: 1, text: "Green. Frat boys with bats; they are pawns, nothing more."}
- {kind: backup, level: 2, text: "Backup: 2%rSix mall guards. Two are veteran cops."}
- {kind: backup, level: 5, merits: {Pawns: 5, Supernatural Asset: 3}, text: "Quality: Elite%rMerits:%r- Pawns 5%r- Supernatural Asset%rA pack of Gangrel."}
- kind: retainer
  text: "Name: Manny%rRace: Ghoul%rLevel: 2%rAge: 41%rPhysical: Str 3, Dex 3, Sta 3%rSocial: Cha 2, Man 2, App 2%rMental: Per 3, Int 2, Wits 2%rTalents (11): Brawl x2, Alertness x3%rVirtues: Conscience 3, Self Control 3, Courage 4%rPotence 1 (free), Blood Pool 2, Willpower 5, Humanity 6%rFreebies (30): Dex +1 (5), Brawl 1 (2)"
  level: 2
  ghoul: true
  age: 41
  stats: {Strength: 3, Dexterity: 3, Manipulation: 2, Perception: 3, Brawl: 2, Alertness: 3, Self-Control: 3, Willpower: 5, Potence: 1}
- kind: retainer
  text: "Suzy is my level one retainer, an ordinary mortal and not a ghoul. She has worked in security 5 years. She has Dexterity 3 and Wits of 3, with two dots in Drive and Firearms, and Alertness, Stealth and Law at 1."
  level: 1
  ghoul: false
  stats: {Dexterity: 3, Wits: 3, Drive: 2, Firearms: 2, Alertness: 1, Stealth: 1, Law: 1}
- kind: retainer
  text: "Retainer 4 - Hobbs, ghouled 60 years ago%rStr/Dex/Sta: 2/4/3%rSocial 3/3/2%rMental: 3/2/2%rEtiquette 4 (Formal dinners), Drive 4 [Limousines]%rSpecialties: Dexterity - Steady hands%rDisciplines: Potence 1, Fortitude 1"
  level: 4
  ghoul: true
  age: 60
  stats: {Strength: 2, Dexterity: 4, Stamina: 3, Charisma: 3, Appearance: 2, Perception: 3, Etiquette: 4, Fortitude: 1}
  specialties: {Etiquette: Formal dinners, Drive: Limousines, Dexterity: Steady hands}
- kind: retainer
  text: "Current level: ••%r%rSTR DEX STA CHA MAN APP PER INT WIT%r 2   3   2   2   3   2   3   2   2%r%rSubterfuge ●●●○○   Streetwise ●●○○○   Animal Ken ●○○○○"
  level: 2
  stats: {Strength: 2, Dexterity: 3, Manipulation: 3, Wits: 2, Subterfuge: 3, Streetwise: 2, Animal Ken: 1}
- kind: retainer
  text: "lvl 1 mortal driver. 3 dex, 2 str, 2 wits, 2 drive, 1 brawl. potence 1, blood pool 2"
  level: 1
  ghoul: false
  stats: {Dexterity: 3, Strength: 2, Wits: 2, Drive: 2, Brawl: 1}
- kind: retainer
  text: "Level 3 Retainer (Ghoul)%rAttributes 6/4/3: Str2 Dex3 Stam2 Manip3 Perc3 Intel2%rAbilities: Invest 3, Subterfudge 2, Dodge 2, Athletics 1, Crafts 2 (Cooking)%rSelfControl 3, WP 4%rDomitor: me, 9th generation, with Potence 3%rFreebies spent:%r- Dexterity 1 (5)%r- Investigation 2 (4)"
  level: 3
  ghoul: true
  stats: {Strength: 2, Dexterity: 3, Stamina: 2, Manipulation: 3, Perception: 3, Intelligence: 2, Investigation: 3, Subterfuge: 2, Athletics: 2, Self-Control: 3, Willpower: 4, Potence: 1}
  specialties: {}
- kind: retainer
  text: "A 2-dot retainer.%rGhoul? No%rStrength: oo%rDexterity: ooo%rBrawl: o%rAll other attributes at 2."
  level: 2
  ghoul: false
  stats: {Strength: 2, Dexterity: 3, Brawl: 1, Wits: 2}
- kind: retainer
  text: "Level: 5%rType: Ghoul%rApparent age: 30%rTrue age: 180%rWits 4 (specialty: Ambushes), Melee 5, specialty Sabres; Finance - 3"
  level: 5
  age: 180
  stats: {Wits: 4, Melee: 5, Finance: 3}
  specialties: {Wits: Ambushes, Melee: Sabres}
- {kind: retainer, fault: true, text: "Level: 1%rStats: Wits 3, Basketry 2"}
- {kind: retainer, fault: true, text: "Level: 1%rStats: Wits 3, Brawl, Drive 1"}
- {kind: contact, level: 3, areas: [Law Enforcement], expertise: [Evidence], text: "Contact Name: Officer Dale Pruitt (Resourceful Contact, dot 3)%r%rRole in society/job: Night clerk in the HPD property room%rConnected Area of Influence: Law Enforcement%rArea of Expertise (1): Evidence -- +2 dice, 10s count double%rHow I know him: He arrested me in '88.%rLeverage/relationship: Gambling debts, about $4,000."}
- {kind: contact, level: 4, areas: [Underworld], expertise: [Illegal Weapons, Street Politics], text: "Everybody in the Fifth Ward knows Mama Tee. She's been moving guns out of the back of her laundromat since before I was Embraced, and there's not a beef on the street she can't explain. Mechanically she's my level 4 (Very Resourceful) contact, Underworld, and her two expertises are Illegal Weapons and Street Politics. I saved her grandson from the police, once."}
- {kind: contact, level: [1,2], areas: [Media], text: "Tina Okafor, intern at the Chronicle. Minor, so no Area of Expertise. Media. This is outside my own Areas of Influence (Legal, Occult) so no dice for her."}
- {kind: contact, level: 5, areas: [High Society], expertise: [Parties, Favors, Exclusive Access], text: "~*~ Contessa di Lucca ~*~%rContact 5 of 5%rInfluence ~ High Society%rExpertise ~ Parties ~ Favors ~ Exclusive Access"}
- {kind: contact, level: 3, areas: [Medical], expertise: [Forensic Pathology], text: "Dr. Ames -- county coroner -- Medical -- Forensic Pathology -- 3 dots -- I keep quiet about his drinking"}
- {kind: contact, level: 3, areas: [Academic], expertise: [Records], text: "ok so this is for my 3rd contact dot, Gladys, she works the registrar desk at Rice. i guess that makes her academic? expertise would be records. she thinks im an alum lol"}
- {kind: contact, level: 4, areas: [Legal], expertise: [Criminal Law, Prosecution], text: "NAME: ADA Ben Cho%rTYPE: Contact (Very Resourceful)%rAREA OF INFLUENCE: Legal%rAREAS OF EXPERTISE:%r1. Criminal Law%r2. Prosecution%rHOW KNOWN:%rLaw school."}
- {kind: contact, level: 2, areas: [Transportation], text: "Contact #2 (Minor)%rWho: Eddie, baggage handler at Hobby%rWhere: Transportation%rWhy he talks: $50 a pop"}
- {kind: contact, level: 3, areas: [Occult], expertise: [Folklore], text: "Name: Madame Zora%rJob: palm reader%rInfluence Area/Expertise: Occult/Folklore%rLevel: Resourceful (level 3)"}
- {kind: contact, level: 3, areas: [Government], expertise: ["Mayor's Office"], text: "- Contact Name: Lyle%r- What is contact’s role in society or job? Scheduler for the mayor%r- What is the contact's connected Area of Influence? He is connected to Government.%r- If applicable what is the contact’s Area of Expertise? As a Resourceful contact he gets one, which is Mayor’s Office.%r- How does the PC know this contact? AA.%r- What is the PC's leverage or relationship with the contact? Sponsor."}
- {kind: contact, level: 1, areas: [Underworld], text: "Slim (Contact •)%rStreet corner lookout. AOI: Underworld. AOE: n/a"}
- {kind: contact, level: 4, areas: [Technology], expertise: [Networking, Data Encryption], text: "Name{Root} Dots{4} Influence{Technology} Expertise{Networking; Data Encryption}"}
- {kind: contact, level: 3, areas: [Religion], expertise: [Community Outreach], text: "Sister Agnes runs the soup kitchen at St. Mary's. She's a resourceful contact tied to the Religion area of influence, and her expertise lies in community outreach. She doesn't know what I am."}
- {kind: contact, level: 3, areas: [Arts & Community], expertise: [Local Gossip], text: "Rosa (Arts & Community, Lvl. 3, Exp: Local Gossip) - hairdresser; hears it all."}
- {kind: contact, level: [1,2], areas: [Law Enforcement], text: "Name: Hank%rRole: Beat cop%rArea of Influence: Law Enforcement%rArea of Expertise: He doesn't have one, he's only a minor contact%rKnown from: the diner"}
- {kind: contact, level: 4, areas: [Business & Industry], expertise: [Insider Trading, Stock Markets], text: "Chip Lathrop%rLevel 4 Contact%rBusiness & Industry%rInsider Trading%rStock Markets%rHe is a broker at Paine Webber."}
- {kind: contact, level: 4, areas: [Media], expertise: [Blackmail, Scandals], text: "Area of Influence: Media%rAreas of Expertise:%rBlackmail: she keeps files on everyone%rScandals: and prints the best%rLevel: 4/5"}
- {kind: contact, level: 2, areas: [Medical], text: "Dot Rating: 2 (Minor)%rArea of Influence: Medical (paramedic)%rArea of Expertise: None at this level, but I plan on taking Paramedics when I raise it."}
- {kind: ally, level: 5, areas: [Law Enforcement], expertise: [SWAT, Raids, Internal Affairs], text: "Assistant Chief Broussard is the crown of my network: an Extremely Influential ally (Allies 5) in Law Enforcement. Three Areas of Expertise: SWAT, Raids, and Internal Affairs. I met him through a minor contact in the media."}
- {kind: ally, level: 3, areas: [Government], expertise: [Public Works], text: "Ally: Norm Becker%rPower: Influential%rRole: Dept. supervisor%rArea: Gov't%rSpecialty: Public Works"}
- {kind: ally, level: [1,2], areas: [Underworld], text: "Cousin Ray, moderate ally, boosts cars. Has friends in the Underworld, and some very influential enemies."}
- {kind: ally, level: 4, areas: [High Society, Legal], expertise: [Philanthropy, Negotiation, Tax Law], merits: {Powerful Ally: 3}, text: "Name: Eleanor Whitcombe%rLevel: 4 (Very Influential)%rMerit: Powerful Ally, 3 points (+1 die, +1 Area of Influence, +1 Area of Expertise)%rArea of Influence: High Society%rSecond Area of Influence: Legal%rAreas of Expertise: Philanthropy, Negotiation, Tax Law"}
- {kind: ally, level: 3, areas: [Occult], expertise: [Mystic Lore, Cults], merits: {Supernatural Asset: 3}, text: "Level 3 ally; a Hermetic mage (Supernatural Asset, 3 pt merit). Influence: Occult. Expertise: Mystic Lore, plus Cults from the merit."}
- {kind: ally, level: 2, areas: [Academic], text: "Batsu 2. Professor Ito teaches at the university and is like an uncle to me."}
- {kind: ally, level: 4, areas: [Transportation], expertise: [Shipping, Documentation and Certification], text: "Harbormaster Quill. Four dots. His pull is in Transportation, and he's an expert in Shipping and Documentation & Certification."}
- {kind: ally, level: 3, areas: [Media], expertise: [Spin Control], text: "<Name> Kit <Rank> Influential <Influence> Media <Expertise> Spin Control <Bond> ex-wife"}
- {kind: ally, level: 3, areas: [Medical], expertise: [Blood Banks], text: "Dr. Lin (3) - Medical - expertise: blood bank. Director at Gulf Coast Regional."}
- {kind: spy, level: 5, text: "Spy Name: Ghost%rSkill Level: Extremely Skilled+++%rRole: ex-CIA%rRolls 10 dice, +2 difficulty to detect."}
- {kind: spy, level: 3, text: "My third spy, and the only Skilled one: Jo, a meter reader. Rolls 8 dice."}
- {kind: spy, level: [1,2], text: "Pete is an average guy and an average spy. He drives a cab. No area of influence as spies don't get one."}
- {kind: spy, level: 2, animal: true, text: "Name: Whiskers%rLevel: 2%rRole: alley cat (animal spy - I have Animalism 3 / Animal Ken 3)"}
- {kind: spy, level: 1, animal: true, text: "Level 1. A flock of pigeons that I talk to with Animalism."}
- {kind: spy, level: 4, text: "Spies: 4 dots. This one's Marlowe. He treats me like an animal, but he's good."}
- {kind: wraith, level: 5, text: "Veteran (5) - Col. Ashby, d. 1863. Experienced in the ways of the Shadowlands."}
- {kind: wraith, level: 4, text: "Name: Sad Sam%rSpirit Slave, Experienced (10 dice)"}
- {kind: backup, level: 4, text: "Backup Type: Private security firm (15 men)%rLevel: Veteran (Backup 4, 8 dice)%rArea of Influence: Business & Industry%rArmory 2 applies."}
- {kind: backup, level: 2, text: "The Bayou Boys, a trained crew of ten. Two dots of Backup."}
- {kind: backup, level: 3, merits: {Pawns: 5}, text: "Experienced backup. I also have the 5 pt version of Pawns."}
- {kind: backup, level: 5, text: "Six elite ex-SAS operators, 9 dice."}
- kind: retainer
  text: "Retainer Name: Marcus Bell%rCurrent Level: 3 (45 freebies)%rRole: Bodyguard / driver. Ghouled in 1971.%r%rATTRIBUTES%rPhysical (primary, 6): Strength 3, Dexterity 3, Stamina 3%rSocial (tertiary, 3): Charisma 2, Manipulation 2, Appearance 2%rMental (secondary, 4): Perception 3, Intelligence 2, Wits 3%r%rABILITIES%rTalents: Alertness 3, Brawl 3, Intimidation 2%rSkills: Drive 3, Firearms 3%rKnowledges: Law 1, Medicine 1%r%rVIRTUES: Conscience 2 / Self-Control 4 / Courage 4%rHumanity: 6   Willpower: 6   Blood Pool: 2%rDisciplines: Potence 1, Celerity 1%r%rFreebie spends: Wits 2->3 (5), Celerity 1 (10), Willpower +2 (4), 13 ability dots (26). Total 45."
  level: 3
  ghoul: true
  stats: {Strength: 3, Wits: 3, Alertness: 3, Law: 1, Self-Control: 4, Humanity: 6, Willpower: 6, Celerity: 1}
- kind: retainer
  text: "Mrs. Pell, housekeeper, Retainer ••. Mortal.%rStrength ••  Charisma •••  Perception •••%rDexterity ••  Manipulation ••  Intelligence ••%rStamina ••  Appearance •  Wits •••%rEmpathy ••, Etiquette •••, Crafts •• (baking)"
  level: 2
  ghoul: false
  stats: {Strength: 2, Charisma: 3, Perception: 3, Appearance: 1, Wits: 3, Etiquette: 3, Crafts: 2}
- kind: retainer
  text: "L1 retainer, Joey. S2 D3 S2 / C2 M2 A2 / P3 I2 W2. Athletics 2; Larceny 2; Stealth 2"
  fault: true
- kind: retainer
  text: "Level: 2%rStats - Phys 3/3/2, Soc 2/2/2, Ment 3/2/2. Brawl-3, Melee-2, Alert-2, Intim-2. Virtues 3/3/4. Hum 6, Will 4."
  level: 2
  stats: {Strength: 3, Stamina: 2, Charisma: 2, Perception: 3, Brawl: 3, Alertness: 2, Intimidation: 2, Courage: 4, Humanity: 6, Willpower: 4}
- kind: retainer
  text: "Anya has served me for 80 years as my ghoul, though she looks 25. She is a fourth-level retainer. She is quick (Dexterity 4, specialty: Graceful) and clever (Intelligence 3, Wits 3), and knows her way round a blade (Melee 4 - Knives). Potence 1 and Obfuscate 1, both of which I have."
  level: 4
  ghoul: true
  age: 80
  stats: {Dexterity: 4, Intelligence: 3, Wits: 3, Melee: 4, Obfuscate: 1}
  specialties: {Dexterity: Graceful, Melee: Knives}
- kind: retainer
  text: "name=Otis; level=1; ghoul=no; str=3; dex=2; sta=3; brawl=2; drive=2; computers=1; animal ken=1"
  level: 1
  ghoul: false
  stats: {Strength: 3, Brawl: 2, Computer: 1, Animal Ken: 1}
- kind: retainer
  text: "Level 2 mortal lawyer. Level 2 caps: no Attributes over 3, no Abilities over 3, 30 freebies. Intelligence 3, Manipulation 3, Law 3, Politics 2. I pay him 2 grand a month."
  level: 2
  stats: {Intelligence: 3, Law: 3, Politics: 2}
- kind: retainer
  text: "Level: 3%rAbilities at 3: Alertness, Brawl, Firearms%rAt 2: Drive, Melee%r1 dot: Law%rAttributes: Strength 3, Dexterity 3 (2 + 1 freebie)%rBackgrounds: none (uses my Armory 2)%rHealth levels: 7"
  level: 3
  stats: {Alertness: 3, Firearms: 3, Drive: 2, Melee: 2, Law: 1, Dexterity: 3}
- {kind: contact, level: 3, areas: [Underworld], expertise: [Information Gathering], text: "Jace Whitlock%r%rRank: Resourceful (3rd dot of Contacts)%rOccupation: Street informant, small-time hustler%rArea: Underworld%rExpertise: Info Gathering%r%rMack bailed him out in '93 and Jace has been paying it off in gossip ever since."}
- {kind: contact, level: 4, areas: [Law Enforcement], expertise: [Investigations, Internal Affairs], text: "Det. Lorna Hayes, HPD (Very Resourceful). Influence area = Law Enforcement. She's got two specialties, Investigations and Internal Affairs. Knows me as a PI."}
- {kind: contact, level: 1, areas: [Media], text: "This is my first contact. Name's Ollie, he's a paperboy, which I figure counts as Media. Just a minor one."}
- {kind: contact, level: 5, areas: [Medical], expertise: [Hospitals, Pharmaceutical, Psychiatry], text: "-=-=-=-=-=-=-%rCONTACT: Dr. Voigt%r-=-=-=-=-=-=-%rLVL: 5%rINF: Medical%rEXP: Hospitals/Pharmaceuticals/Psychiatry%rBIO: 62 years old, 3 kids."}
- {kind: contact, level: 3, areas: [Legal], expertise: [Real Estate Law], text: "A three-dot Legal contact, Moira closes on houses for a living (Real Estate Law expertise). Her ex is in the mob."}
- {kind: contact, level: 2, areas: [Academic], text: "Name: Theo%rContact level 2 (Minor)%rHis area is Academic. He's a grad student at UH in engineering, so he hears campus stuff. No expertise yet."}
- {kind: contact, level: 4, areas: [Government], expertise: [City Finance, Auditors], text: "(1) Contact Name -- Gus Pell%r(2) Role -- budget analyst%r(3) Area of Influence -- Government%r(4) Area of Expertise -- City Finance and Auditors (he's the 4-dot one)%r(5) How known -- poker"}
- {kind: contact, level: 3, areas: [Arts & Community], expertise: [Theater], text: "Contact (•••): Felix, stage manager at the Alley.%rArts & Community > Theatre"}
- {kind: contact, level: 3, areas: [Technology], expertise: [Hacking], text: "sup staff. heres my resourceful contact: 'crash', tech influence, expertise hacking. i pay him in jolt cola"}
- {kind: contact, level: 4, areas: [Underworld], expertise: [Forgery, Fencing], text: "Type: Contact, Level 4%rArea of Influence: Underworld. I have Underworld as one of my areas, so my 3 Influence dice apply.%rAreas of Expertise: Forgery (passports, mostly), Fencing (art).%rDice: 6, or 8 with expertise."}
- {kind: contact, level: 3, areas: [High Society], expertise: [Favors], text: "Name:\tBunny%rRating:\t3 dots%rSphere of influence:\tHigh Society%rField of expertise:\tFavours"}
- {kind: contact, level: 2, areas: [Religion], text: "Rev. Akers - Minor Contact 2 of 2 - Religion - Baptist preacher - I fund the roof."}
- {kind: contact, level: 5, areas: [Occult], expertise: [Cults, Secret Societies, Occult History], text: "Extremely Resourceful Occult contact.%r%rExpertise%r---------%rCults%rSecret Societies%rOccult History%r%rHistory%r-------%rWe met in Prague."}
- {kind: contact, level: 3, areas: [Transportation], expertise: [Trucking], text: "Q. Which area of influence? A. Transportation%rQ. Any expertise? A. Yes, Trucking%rQ. What level is he? A. 3"}
- {kind: ally, level: 4, areas: [Legal], expertise: [Courts, Litigation], text: "The Hon. Abel Strand sits on the 14th District bench. As a Very Influential ally he has two Areas of Expertise, Courts and Litigation, under the Legal Area of Influence. I know about the girl in Galveston."}
- {kind: ally, level: 1, areas: [Medical], text: "Ally 1 (Moderate): my niece Carla, ER nurse. Area - Medical. Expertise - none at this rank."}
- {kind: ally, level: 5, areas: [Business & Industry, Government, Media], expertise: [Investments, Red Tape, TV], merits: {Powerful Ally: 5}, text: "Level 5 + Powerful Ally (5 pts)%rAreas of Influence (3): Business & Industry, Government, Media%rExpertise:%r- Business & Industry: Investments%r- Government: Red Tape%r- Media: TV"}
- {kind: ally, level: 3, areas: [Underworld], expertise: [Kidnapping], text: "Bruno is muscle. Allies rank 3, Influential. His world is the Underworld and what he's best at is kidnapping."}
- {kind: ally, level: 3, areas: [Academic], expertise: [Sciences], text: "Ally Name: Prof. Nair%rInfluence Level: Influential (Level 3)%rInfluence: Academic%rExpertise Area: Science"}
- {kind: spy, level: 3, text: "Skilled Spy (+2 dice) - Nina, paparazza. Spies dot #3."}
- {kind: spy, level: 2, text: "Second of my two Average spies: Leo, doorman."}
- {kind: spy, level: 4, animal: true, text: "Very Skilled. Mr. Scratch is a rat; I have Animalism 2 and Animal Ken 3."}
- {kind: spy, level: 1, animal: true, text: "Level: 1%rType: Animal (dog)%rRex."}
- {kind: wraith, level: 3, text: "Spirit Slave ••• Talented. The Drowned Girl."}
- {kind: backup, level: 3, text: "Type: Biker gang%rSize: 12%rTraining: Experienced (Backup 3)%rThey're mostly Vietnam veterans."}
- {kind: backup, level: 4, merits: {Supernatural Asset: 3}, text: "Backup 4 (Veteran), with Supernatural Asset: a pack of five Gangrel."}
- {kind: backup, level: 1, text: "One dot. Some kids from the boxing gym."}
- {kind: retainer, level: 2, ghoul: true, stats: {Strength: 3, Dexterity: 3, Wits: 3, Brawl: 3, Firearms: 2, Potence: 1, Courage: 4}, text: "Ghoul retainer, currently Level 2.%rPHYSICAL   Strength 3 | Dexterity 3 | Stamina 3%rSOCIAL   Charisma 2 | Manipulation 2 | Appearance 2%rMENTAL   Perception 2 | Intelligence 2 | Wits 3%rAbilities (11/7/4): Brawl 3, Firearms 2%rVirtues (7): Consc 3, Self-Ctrl 3, Courage 4%rPotence 1%r30 freebies: 5 abilities (10), Willpower +2 (4), rest unspent"}
- {kind: retainer, level: 1, ghoul: false, stats: {Charisma: 3, Intelligence: 3, Finance: 2, Computer: 2}, text: "Edith (Retainer 1) is human. Cha: 3 Man: 2 App: 2 Int: 3 Per: 2 Wit: 2 Str: 1 Dex: 2 Sta: 2. Skills: Finance: 2 Computer: 2. Not a ghoul, no disciplines, no Potence."}
- {kind: retainer, level: 4, ghoul: true, age: 70, stats: {Manipulation: 4, Subterfuge: 4, Presence: 1}, specialties: {Manipulation: Persuasive, Subterfuge: Seduction}, text: "Level: 4%rGhoul, 70 years old%rManipulation: 4 (Persuasive)%rSubterfuge: 4 (Spec: Seduction)%rDisciplines: Potence 1 (automatic), Presence 1 (10 freebies)"}
- {kind: retainer, level: 3, stats: {Strength: 2, Dexterity: 3, Stealth: 3, Larceny: 3}, text: "Retainer level - 3%rStrength - 2%rDexterity - 3%rStealth - 3%rLarceny - 3%rRelationship - she has 2 kids and I pay for school"}
- {kind: retainer, level: 2, stats: {Dexterity: 3, Drive: 3, Alertness: 2}, text: "Tom, my driver (two dots). Dex ***, Drive ***, Alertness **. Everything else is at 1."}
- {kind: retainer, level: 1, stats: {Strength: 3, Brawl: 2, Willpower: 5}, text: "Lv1. STR:3/DEX:2/STA:3. Brawl:2/Melee:2. Willpower: 5/5. Road: Humanity 7"}
- {kind: retainer, level: 2, stats: {Intelligence: 3, Academics: 3, Occult: 2}, text: "Name: Wick%rLevel: 2%rStats: Intelligence 3 (base 1 + 2), Academics 3 (2 + 1 fb), Occult 2%rFreebies: 30 total. Attributes: 3 dots (15). Abilities: 5 dots (10). Humanity 1 (1), Willpower 2 (4).%rWillpower 5"}
- {kind: contact, level: 3, areas: [Law Enforcement], expertise: [Forensics], text: "a level 3 contact in the police who works forensics and can get me anything"}
- {kind: ally, level: 4, areas: [Media], expertise: [TV, Movies], text: "{\"name\": \"Lou\", \"level\": 4, \"area\": \"Media\", \"expertise\": [\"TV\", \"Movies\"]}"}
- {kind: contact, level: 3, areas: [Medical], expertise: [Paramedics], text: "RESOURCEFUL CONTACT: 'Stitch' Alvarez. Drives an ambulance. Covers the Medical influence, with a focus on Paramedics. Leverage: I caught him selling morphine."}
- {kind: contact, level: 4, areas: [Law Enforcement], expertise: [Surveillance, Records], text: "Agent Moss, FBI field office.%rDots invested: 4th%rTies into: Law Enforcement%rGood for: Surveillance, Records"}
- {kind: contact, level: 2, areas: [Underworld], text: "Contacts dot two. Candy is a sex worker on Telephone Road. Underworld, obviously. No AoE."}
- {kind: contact, level: 3, areas: [Business & Industry], expertise: [Investments], text: "Contact name - Perry. Job - banker. Area of influence - Business and Industry. Area of expertise - investments. How I know him - golf. Level - 3."}
- {kind: contact, level: 5, areas: [Media], expertise: [Newspapers, Press Access, Investigative Journalism], text: "Five dots, top of the heap: managing editor of the Post. Media. I've picked newspapers, press access and investigative journalism for her three expertises."}
- {kind: contact, level: 1, areas: [Government], text: "Minor Contact #1: Dot, a clerk at City Hall (Government). Gossips at lunch."}
- {kind: contact, level: 4, areas: [Academic], expertise: [Research, Cultural Studies], text: "* Name: Dr. Oyelaran%r* Contact Rating: Very Resourceful++ (level 4)%r* Influence Category: Academic%r* Expertise #1 - Research%r* Expertise #2 - Cultural Studies"}
- {kind: contact, level: 3, areas: [Underworld], expertise: [Gangs], text: "Rico used to be a cop but these days he runs with the Latin Kings. I'd put him under Underworld rather than Law Enforcement. Resourceful, expertise in Gangs."}
- {kind: contact, level: 3, areas: [Technology], expertise: [Communications], text: "Level 3 / Technology (AoI) / Communications (AoE) / phone company lineman"}
- {kind: contact, level: 2, areas: [High Society], text: "Level: 2%rArea of Influence: High Society%rArea of Expertise: (none - Minor contacts don't get one)"}
- {kind: contact, level: 3, areas: [Legal], expertise: [Defense], text: "Level: Three. Area of Influence: the legal world. Area of Expertise: criminal defense, he's a public defender."}
- {kind: ally, level: 4, areas: [Religion], expertise: [Christianity, Religious Activism], text: "Bishop Carmody / Very Influential / Religion / Christianity + Religious Activism / my mortal brother"}
- {kind: ally, level: 3, areas: [Law Enforcement], expertise: [Arrests], text: "Sgt. Boone, a 3-dot ally. Sphere is Law Enforcement. His one area of expertise (allowed at this level) is Arrests."}
- {kind: ally, level: 5, areas: [Government], expertise: [City Council, "Mayor's Office", City Finance], text: "Councilman Reyes%rALLIES *****%rInfluence: Government%rExpertise: City Council; Mayors Office; City Finance"}
- {kind: ally, level: [1,2], areas: [Arts & Community], text: "Moderate ally. Jules owns a jazz club and is big in the local arts scene. We dated."}
- {kind: ally, level: 4, areas: [Medical], expertise: [Blood Banks, Clinics, Diseases], merits: {Supernatural Asset: 3}, text: "Level 4. Has the Supernatural Asset merit (she's a Caitiff), so three expertises instead of two: Blood Banks, Clinics, Diseases. Area of Influence: Medical."}
- {kind: spy, level: 5, text: "Spy lvl 5, extremely skilled, ex-KGB, 10 dice."}
- {kind: spy, level: 3, text: "Name: Wren%rQuality: Skilled%rCover: florist%rArea of Influence: n/a"}
- {kind: spy, level: 2, text: "I have Spies 3 and this is the one in slot 2 (Average). Bartender."}
- {kind: wraith, level: 4, text: "An Experienced wraith (my 4th dot in Spirit Slaves), bound to a pocket watch."}
- {kind: backup, level: 5, merits: {Pawns: 3}, text: "Backup Level: Elite (5)%rMerit: Pawns (3-point version)%rType: mercenaries"}
- {kind: backup, level: 2, text: "Trained Backup (••), about 12 rent-a-cops"}
- {kind: retainer, level: 3, ghoul: true, stats: {Strength: 3, Perception: 3, Firearms: 3, Fortitude: 1}, text: "Sarge - Level 3 Ghoul Retainer - Attributes: Strength (3), Dexterity (3), Perception (3) - Abilities: Firearms (3), Drive (2) - Disciplines: Potence (1), Fortitude (1)"}
- {kind: retainer, level: 1, ghoul: false, stats: {Strength: 2, Intelligence: 3, Medicine: 2, Empathy: 2}, text: "Nell is a level 1 retainer and plain human. Her Strength is 2, her Intelligence is three, and she has Medicine and Empathy both at two."}
- {kind: retainer, level: 2, stats: {Strength: 3, Dexterity: 2, Stamina: 3, Charisma: 2, Perception: 3, Brawl: 3}, text: "Level: 2%rPhysical: 3, 2, 3%rSocial: 2, 2, 2%rMental: 3, 2, 2%rTalents: Brawl 3 Alertness 2%rConscience/Self-Control/Courage: 3/3/4"}
- {kind: retainer, level: 2, ghoul: true, stats: {Dexterity: 3, Stealth: 3, Potence: 1}, text: "RETAINER LEVEL TWO. STATUS: BLOOD BOUND GHOUL. DEXTERITY 3. STEALTH 3. POTENCE 1."}
- {kind: retainer, level: 4, stats: {Intelligence: 4, Law: 4, Finance: 3}, specialties: {Intelligence: Analytical, Law: Contracts}, text: "Level 4 mortal.%rIntelligence 4, Law 4, Finance 3%rSpecialties:%rIntelligence: Analytical%rLaw: Contracts"}
