"""What the reader makes of prose, sums and dates. All the wordings are model-written."""

import pytest

from tests.forms.reading import FORMS, action, gist, only_order, pool, read


def rows(table):
    return [tuple(cell.strip() for cell in row.split("|")) for row in table.strip().split("\n")]


PROSE = rows("""
Jace | Ask Bo about Gina.                                     | gather Gina
Jace | Gather information at Port Houston about Gina.         | gather Gina @Port Houston
Jace | Gather Information on Port Houston                     | gather @Port Houston
Jace | Find out who sold the guns. Don't let Gina know.       | gather
Jace | Find out who sold the guns, but don't tell Gina.       | gather
Jace | He will find out who robbed the bank.                  | gather
Jace | Ask around about Will.                                 | gather Will Harker
Jace | Who is behind the Chantry?                             | gather Chantry
Jace | Find out who attacked Bo.                              | gather Bo
Jace | Who killed Bo's ghoul?                                 | gather Bo
Jace | Look into Gina's Shade.                                | gather Gina/Shade
Jace | Look into Whisper, at the Vault.                       | gather
Jace | Gather rumors about the Chantry                        | rumors Chantry
Jace | Ask around for any gossip on Gina                      | rumors Gina
Jace | Keep an ear to the ground.                             | rumors
Jace | Listen for any rumors about Bo.                        | rumors Bo
Jace | Listen for Rumors: the underworld                      | rumors
Jace | Tail Gina.                                             | unclear
Jace | Beat up Gina.                                          | unclear
Jace | The usual, please.                                     | unclear
Reyes | Get a warrant for Gina's arrest.                      | act Gina
Reyes | Secure a warrant for Port Houston.                    | act @Port Houston
Reyes | Take An Action: lose the file.                        | act
Reyes | Attack the problem from both ends.                    | unclear
Reyes | Uncover the truth behind the fire.                    | act
Reyes | Uncover Assets: Gina                                  | uncover Gina
Reyes | Uncover Gina's assets.                                | uncover Gina
Reyes | Find out what assets Gina has.                        | uncover Gina
Reyes | Find out who works for Bo.                            | uncover Bo
Reyes | Cripple Assets: Shade                                 | cripple Gina/Shade
Reyes | Cripple Gina's spy Shade by planting drugs.           | cripple Gina/Shade
Reyes | Cripple Asset - Gina's Resources                      | cripple Gina/Resources
Reyes | Cripple Assets: frame Shade for murder.               | unclear
Reyes | Cripple Assets                                        | unclear
Reyes | Frame Shade for murder.                               | unclear
Reyes | I would like him to cripple Shade.                    | unclear
Owl | Follow Gina wherever she goes.                          | surveil Gina
Owl | Have Owl tail Bo and report on Gina.                    | surveil Bo
Owl | Tail the mayor, and report to Gina.                     | surveil "the mayor"
Owl | Follow whoever visits Gina.                             | surveil Gina
Owl | Tail him.                                               | unclear
Owl | Tracking: Gina                                          | surveil Gina
Owl | Spy on the Chantry.                                     | surveil Chantry
Owl | Watch Gina at the Blue Room.                            | surveil Gina @Blue Room
Owl | Watch the Blue Room for Gina.                           | monitor @Blue Room
Owl | Watch the guards at Port Houston.                       | scout @Port Houston
Owl | Keep tabs on Gina, in case she runs.                    | surveil Gina
Owl | Surveillance on Port Houston, looking for Gina.         | scout @Port Houston
Owl | Surveillance of the Blue Room                           | monitor @Blue Room
Owl | Scout the port.                                         | scout @Port Houston
Owl | Scout the old cannery for squatters.                    | scout @"the old cannery"
Owl | Scout the old cannery, then report to the Blue Room.    | scout @"the old cannery"
Owl | Scout for new arrivals at Port Houston.                 | scout @Port Houston
Owl | Scout the warehouses at Port Houston.                   | scout @Port Houston
Owl | Scout around.                                           | unclear
Owl | Guard the Blue Room.                                    | monitor @Blue Room
Owl | Guard Port Houston.                                     | unclear
Owl | Counterintelligence                                     | counterintel Mack
Owl | Counterintelligence against Gina.                       | counterintel Mack
Owl | Counter-intel for the Anarchs.                          | counterintel Anarchs
Owl | Run counterintelligence to protect Bo from Gina.        | counterintel Bo
Owl | Counterintelligence. Gina has been nosy.                | unclear
Owl | Make sure that Gina isn't spying on me.                 | counterintel Mack
Owl | See if anyone is following me.                          | counterintel Mack
Owl | Watch my back.                                          | counterintel Mack
Owl | Follow Gina and kill her.                               | unclear
Owl | Follow Gina, but do not attack her.                     | surveil Gina
Owl | Follow up on last month's lead about Gina.              | unclear
Boys | Attack Target: Gina                                    | attack Gina
Boys | Attack Gina at Port Houston, with lethal force.        | attack Gina @Port Houston lethal
Boys | Attack Gina. Nothing lethal.                           | attack Gina
Boys | Attack Gina (non-lethal)                               | attack Gina
Boys | Attack Shade                                           | attack Gina/Shade
Boys | Attack Gina if she comes near.                         | unclear
Boys | Attack Gina or Bo.                                     | unclear
Boys | Attack anyone who works for Gina.                      | unclear
Boys | Attack Port Houston.                                   | unclear
Boys | Attack the guards at the Blue Room.                    | unclear
Boys | Do not attack Gina.                                    | unclear
Boys | Teach Gina a lesson.                                   | unclear
Boys | Kill Gina's bodyguard.                                 | unclear
Boys | Secure Location: Blue Room                             | secure @Blue Room
Boys | Defend Holdings - the Blue Room                        | secure @Blue Room
Boys | Defend the Blue Room from Gina.                        | secure @Blue Room
Boys | Guard the Blue Room and attack any intruder.           | secure @Blue Room
Boys | Patrol around the Blue Room.                           | secure @Blue Room
Boys | Protect Bo for me.                                     | defend Bo
Boys | Protect me from Gina.                                  | defend Mack
Boys | Defend against Gina.                                   | defend Mack
Boys | Defend Target: Jace                                    | defend Mack/Jace
Boys | Guard my haven.                                        | unclear
Boys | Guard my haven against Gina.                           | unclear
Boys | Guard Bo's sister.                                     | unclear
Jace | Hit the streets and see what you can turn up on Gina.  | gather Gina
Jace | Find out who wants to kill Gina.                       | gather Gina
Jace | I don't trust Gina. Find out who she meets.            | gather Gina
Jace | Find out who Gina meets and whether the rumors are true. | gather Gina
Reyes | Dig into Gina's holdings.                             | uncover Gina
Owl | Conduct surveillance at Port Houston on Gina.           | surveil Gina @Port Houston
Owl | Follow Gina. Do not go near Port Houston.               | surveil Gina
Owl | Follow Gina and report to me at the Blue Room.          | surveil Gina
Owl | Follow Gina; I think she is spying on me.               | surveil Gina
Owl | Run counter-surveillance.                               | counterintel Mack
Owl | Protect me from spies.                                  | counterintel Mack
Owl | Counterintelligence at the Blue Room                    | unclear
Owl | Monitor Gina's movements.                               | unclear
Boys | Attack Bo Peep                                         | unclear
Boys | Attack Gina? No, just guard the Blue Room.             | unclear
Boys | Attack Gina, less than lethal.                         | attack Gina
Boys | Attack Gina. She is lethal.                            | attack Gina
Boys | Attack Gina (lethal)                                   | attack Gina lethal
Boys | Guard the door of the Blue Room.                       | secure @Blue Room
Manny | Shadow Gina.                                          | surveil Gina
Manny | Ask around about Bo.                                  | gather Bo
Manny | Act as bodyguard for Bo.                              | defend Bo
Manny | Attack Bo                                             | attack Bo
Manny | Find out where Bo lives and kill him.                 | unclear
Manny | Pick up my dry cleaning.                              | unclear
""")

# Each holds a keyword or a name that is not what the player is asking for, or seems to.
MISLEADING = rows("""
Jace | Bo told me something odd. Find out who Gina is feeding on.               | gather Gina
Jace | Last month you looked into Bo. This time, find out where Gina sleeps.    | gather Gina
Jace | On behalf of Bo, dig up dirt on Gina.                                    | gather Gina
Jace | Gina has been spreading rumors about me. Find out where she sleeps.      | gather Gina
Lola | Run a story to expose Gina's allies as crooks.                           | act Gina
Boys | Attack Gina. Under no circumstances use lethal force.                    | attack Gina
Boys | Guard the Blue Room. Lethal force is not allowed.                        | secure @Blue Room
Owl | Monitor the Blue Room every cycle until I say otherwise.                  | monitor @Blue Room
Boys | Attack Gina outside Port Houston. Break her legs, don't kill her. | attack Gina @Port Houston
Boys | Attack Shade with everything they have, lethal force. | attack Gina/Shade lethal
Boys | They were guarding Bo; move them to secure the Blue Room.                | secure @Blue Room
Jace | Forget about Gina, find out who Bo works for.                            | unclear
Jace | I don't care about rumors, I want hard facts on Gina.                    | unclear
Jace | Stop looking into Gina and look into the Chantry instead.                | unclear
Reyes | Get Shade arrested and put away for a month.                            | unclear
Reyes | Nothing this month, he is lying low.                                    | unclear
Reyes | No action.                                                              | unclear
Reyes | Same as last month.                                                     | unclear
Reyes | Cripple Gina's Resources next month; for now just lose the file.        | unclear
Owl | Stop following Gina. Follow Bo instead.                                   | unclear
Owl | Instead of tailing Gina, scout Port Houston.                              | unclear
Owl | No need to follow Gina any more, just watch the Blue Room.                | unclear
Owl | Gina has been following Bo. Keep an eye on her.                           | unclear
Owl | Scout Port Houston or the Blue Room, whichever is busier.                 | unclear
Owl | Follow Gina's driver.                                                     | unclear
Owl | Find out who is following Bo.                                             | unclear
Owl | If Gina shows up at the Blue Room, follow her. Otherwise just monitor the place. | unclear
Owl | Following last week's fire, scout Port Houston.                           | unclear
Owl | I don't want him to follow Gina. He should watch my back.                 | unclear
Owl | Keep Gina from tailing Bo.                                                | unclear
Boys | Attack Gina only as a last resort.                                       | unclear
Boys | Attack Gina when she comes to the Blue Room.                             | unclear
Boys | Attack Gina should she try anything. Otherwise stay put.                 | unclear
Boys | Attack Gina. Actually no, scratch that, guard the Blue Room.             | unclear
Boys | Attack Gina. Only if she starts it though.                               | unclear
Boys | Attack Gina for what she did at Port Houston.                            | unclear
Boys | Attack Gina and Bo.                                                      | unclear
Boys | Attack on Gina is called off.                                            | unclear
Boys | Stop guarding the Blue Room and protect Bo.                              | unclear
Boys | Escort Gina out of the Blue Room.                                        | unclear
Boys | Defend me and Bo.                                                        | unclear
Manny | Follow my instructions: deliver a letter to Gina.                       | unclear
Manny | Pick up a case of wine for Gina.                                        | unclear
Manny | Spread rumors about Gina.                                               | unclear
Manny | Learn to drive.                                                         | unclear
Manny | Secure an invitation to Gina's party.                                   | unclear
Owl | Bo is shadowing Gina for me, so Owl can case Port Houston.                | unclear
Owl | Gina keeps tailing Bo; cover him.                                         | unclear
Owl | Tail the man Gina met on Tuesday.                                         | unclear
Owl | Track the shipment that Bo sent.                                          | unclear
Boys | Attack Gina is what I'd love to do, but they stay home.                  | unclear
Owl | Follow Gina's every move. | surveil Gina
Jace | Look into Gina. I don't want her to know. | gather Gina
""")

SUMS = rows("""
6                                        | no  | 0
7                                        | no  | 1
8                                        | yes | 0
9 dice                                   | yes | 1
11                                       | yes | 3
6+2+1                                    | yes | 1
6 + 2 + 1 = 9 dice                       | yes | 1
9: 6 + 2 + 1                             | yes | 1
8 + 1 Influence                          | yes | 1
8 + 1 Influence = 9                      | yes | 1
8 (6 + 2) + 1 inf                        | yes | 1
8 (6 base + 2 Influence)                 | no  | 2
6 + 2 influence dice                     | no  | 2
8 (2 from Influence)                     | no  | 2
8, with 2 Influence                      | no  | 2
8 (no expertise)                         | no  | 2
8 (no Influence)                         | yes | 0
9 (with influence)                       | yes | 1
9 (expertise + influence)                | yes | 1
Base: 6, Influence: 2, Total: 8          | no  | 2
Base (6) + Expertise (2) + Influence (3) | yes | 3
6 + 2 (Information Gathering)            | yes | 0
6 + 2 info gathering + 1                 | yes | 1
6 + 1 for the rain                       | no  | 0
6 (8 if the expertise applies)           | no  | 0
6 or 8                                   | no  | 0
8d10 at difficulty 7, 10s count as 2     | yes | 0
eight, tens count twice                  | yes | 0
+1 Influence                             | yes | 1
not sure                                 | yes | 0
4                                        | no  | 0
""")


@pytest.mark.parametrize("path", sorted(FORMS.glob("styles/*.txt")), ids=lambda path: path.stem)
def test_every_style_gives_the_same_two_orders(path):
    reading = read(path.read_text().replace("WINDOW", "03/01/2027 - 03/21/2027"))
    assert reading.faults == []
    assert [(o.number, o.asset, gist(o), pool(o), o.influence) for o in reading.orders] == [
        (1, "Mack/Jace", "gather Gina", 9, 1),
        (2, "Mack/Owl", "scout @Port Houston", 8, 0),
    ]
    assert not any("Explain" in order.text for order in reading.orders)


@pytest.mark.parametrize(("asset", "prose", "meant"), PROSE + MISLEADING)
def test_prose(asset, prose, meant):
    assert gist(only_order(action(asset, prose))) == meant


@pytest.mark.parametrize(("typed", "expert", "influence"), SUMS)
def test_expected_dice(typed, expert, influence):
    listed = "Area of Expertise: Information Gathering"
    order = only_order(action("Jace", "Gather on Gina", listed, f"Expected Dice: {typed}"))
    assert (bool(order.expertise), order.influence) == (expert == "yes", int(influence))


@pytest.mark.parametrize(
    ("text", "expertise", "influence"),
    [
        (action("Jace", "Gather", "Expertise: N/A", "Dice: 8"), "", 2),
        (action("Jace", "Gather"), "", 0),
        (action("Jace", "Gather, using 2 Influence dice.", "Dice: 8"), "", 2),
        (
            action("Lola", "Blackmail Bo.", "Expertise: Scandals, Blackmail", "Dice: 8"),
            "Blackmail",
            0,
        ),
        (action("Lola", "Run a story.", "Expertise: Scandals/Blackmail", "Dice: 8"), "Scandals", 0),
        (action("Boys", "Attack Bo", "Dice: 10"), "", 1),
        (action("Boys", "Attack Bo", "Dice: 7 + 2 Armory"), "", 0),
        (action("Boys", "Secure the Blue Room", "Dice: 7 + 2 Armory"), "", 0),
        (action("Boys", "Teach Bo a lesson.", "Dice: 9"), "", 0),
        (action("Manny", "Tail Bo", "Dice: 7"), "", 0),
        (action("Manny", "Tail Bo", "Dice: Wits 3 + Stealth 2 + 2 Influence"), "", 2),
        (action("Owl", "Tail Bo", "Expertise: Stealth", "Dice: 10"), "", 2),
    ],
)
def test_dice_beyond_the_base(text, expertise, influence):
    order = only_order(text)
    assert (order.expertise, order.influence) == (expertise, influence)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (action("Owl", "Gather Information on Gina"), "Owl cannot gather"),
        (action("Owl", "Monitor Port Houston"), "Only owners and guests"),
        (action("Boys", "Attack Gina's driver"), "not in your dossier"),
        (action("Reyes", "Cripple Gina"), "needs a target"),
        (action("Jace and Owl", "Scout Port Houston"), "Resource Name: Jace or Owl"),
        (action("Jace, Owl", "Scout Port Houston"), "Resource Name: Jace or Owl"),
        (action("my ally", "Get a warrant"), "Captain Reyes or Lola Marsh"),
        (action("Shade", "Tail Bo"), 'no asset called "Shade"'),
        (action("Boys", "Defend Bo", "Dice: 7", "Action: Attack Gina"), "Action 2: Name one asset"),
        (action("", "Tail Bo"), "Name one asset"),
        (action("Jace", "Gather", "Expertise: Theft"), "It has Information Gathering"),
        (action("Owl", "Tail Bo", "Dice: 12"), "Owl rolls 8 dice, not 12. That needs 4"),
        (action("Owl", "Tail Bo") * 2, "Action 2: Owl has 1 action a cycle"),
        (action("Owl", "x" * 6001), "the limit is 6,000"),
        ("Just a few words.", "It has no actions"),
    ],
)
def test_faults(text, fault):
    (found,) = read(text).faults
    assert fault in found


@pytest.mark.parametrize(
    "text",
    [
        action("Boys", "Attack NAME"),
        action("Boys", "attack Gina's NAME"),
        action("Reyes", "Cripple Assets", "Target: Gina/NAME"),
        action("Reyes", "Have NAME arrested."),
        action("Owl", "Tail NAME"),
        action("Owl", "Scout NAME"),
        action("NAME", "Tail Bo"),
    ],
)
@pytest.mark.parametrize(("secret", "made_up"), [("Whisper", "Thistle"), ("Vault", "Crypt")])
def test_a_secret_reads_like_a_made_up_name(text, secret, made_up):
    def answer(name):
        reading = read(text.replace("NAME", name))
        return str([reading.faults, reading.remarks, *map(gist, reading.orders)]).replace(name, "")

    assert answer(secret) == answer(made_up)


def test_a_name_that_the_order_passes_over_is_queried():
    (remark,) = read(action("Jace", "Ask Bo about Gina.")).remarks
    assert "The text names Bo, but the order is not aimed there" in remark


def test_an_unclear_order_keeps_the_names_that_it_gives():
    order = only_order(action("Boys", "Teach Gina a lesson at Port Houston."))
    assert (order.action, order.target.label, order.at.label) == (None, "Gina", "Port Houston")


WINDOWS = [
    "{m:02}/01/{y} – {m:02}/21/{y}",
    "{m}/1-{m}/21/{y}",
    "{m}/1/{yy}-{m}/21/{yy}",
    "01/{m:02}/{y} to 21/{m:02}/{y}",
    "1.{m}.{y} - 21.{m}.{y}",
    "{y}-{m:02}-01 - {y}-{m:02}-21",
    "{y}-{m:02}-01/{y}-{m:02}-21",
    "{y}-{m:02}-01..{y}-{m:02}-21",
    "{m:02}-01-{y}-{m:02}-21-{y}",
    "{month} 1, {y} — {month} 21, {y}",
    "{month} 1st through {month} 21st {y}",
    "{month} 1-21, {y}",
    "1–21 {month} {y}",
    "Monday 1 {month} to Sunday 21 {month} {y}",
    "Cycle 1 ({m}/1/{y} - {m}/21/{y})",
    "ending {month} 21, {y}",
]


@pytest.mark.parametrize("spelling", WINDOWS)
@pytest.mark.parametrize(("year", "month"), [(2027, "March"), (2019, "March"), (2027, "February")])
def test_only_the_open_window_is_accepted(spelling, year, month):
    typed = spelling.format(y=year, yy=year % 100, m=2 + (month == "March"), month=month)
    reading = read(f"Window: {typed}\n" + action("Owl", "Tail Bo"))
    assert reading.remarks == []
    assert bool(reading.faults) == ((year, month) != (2027, "March"))
