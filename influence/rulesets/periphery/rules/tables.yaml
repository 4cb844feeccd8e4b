# A game overrides any of this under `rulesets: {periphery: ...}` in its house rules.
# What is marked "ours" is not in the original rules.

spheres:  # anyone may name an open one; only those who hold a secret one know of it
  Crime: open
  Finance: open
  Infrastructure: open
  Labor: open
  Media: open
  Politics: open

base: {points: 5, plus: [Influence, Fame], less: [Arcane]}
starting_points: 1  # ours: with the `plus` traits, and never more than the Base holds
approve_frames: true  # ours: with false, only favours and new Events wait for a storyteller
botch: net_negative  # ours: more 1s than successes. Or no_hits: a 1, and no success at all

difficulty:
  mobilise: 6  # ours
  retask: -2  # added to mobilise
  attack: 7
  defence: 6  # ours
  boost: 6
  block: 6
  cultivate: 8
  upkeep: 3  # plus the Periphery
  trace: 5  # ours
favours: {basic: 4, moderate: 6, big: 8}

pools:  # unless a storyteller names another
  mobilise: [Charisma, Leadership]
  upkeep: [Charisma, Leadership]  # ours
  trace: [Perception, Investigation]  # ours
  defence: [Charisma]  # with the best of defence_abilities (ours), or the one named
defence_abilities: [Subterfuge, Etiquette, Politics]
other_traits: [Manipulation, Wits, Intelligence, Expression, Intimidation, Streetwise]  # ours

simple_per_penalty: 3
lone_complex_penalty: false  # ours. With true, a complex action makes even its own rolls harder
successes_per_point: 3  # to cultivate

attack:  # ours, but for the first
  noticed: on_loss  # when its target learns of it. Or always: once it is rolled, hit or miss
  loss: one  # a week. Or per_net: a point for each net success
  base_difficulty: 2  # added when the target has no Periphery
  successes_per_base_point: 5
  backfires_from_week: 3  # when out-rolled; a botch always does
  trail_weeks: 4  # how long an attack that has ended can be traced

events:  # all ours
  goal: 10
  blocks_per_week: 3  # of delay, for an unstoppable Event
