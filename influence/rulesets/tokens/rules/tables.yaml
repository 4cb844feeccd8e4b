# A game overrides any of this under `rulesets: {tokens: ...}` in its house rules.
# What is marked "ours" is not in the original rules.

# The order is ours. It is a ring, and a token of help costs one token for each step round it.
spheres: [Government, Military, Intelligence, Criminal, Mercantile, Techmancery, Religious, Civilian]
aliases: {Spycraft: Intelligence, Popular: Civilian, Populist: Civilian}

tiers:  # what 1 to 6 tokens buy
  check: [a passed 4D check, a passed 5D check, a passed 6D check, a passed 7D check,
          a passed 8D check, a passed 9D check]
  information: [street lore, hushed-up news, private secrets, word of secret societies,
                word of great plots, ancient lore]
  equipment: [a seller of uncommon gear, a seller of rare gear, a seller of very rare gear,
              a seller of a unique item, a seller of a mundane masterwork,
              a seller of a Techmantic masterwork]
  helpers: [Ally I, Ally II, Ally III, a skilled team, a skilled company, a skilled army]  # III is ours
  social: [pressure on the scale of minor arrests, pressure on the scale of a riot,
           pressure on the scale of nobles on trial, pressure on the scale of a city sealed off,
           pressure on the scale of markets moved, pressure on the scale of a war]
  money: [100, 300, 900, 2700, 8100, 24300]
currency: omns
copies_per_token: 2

burn_hours: 6
lock_days: 7
furthest_days: 90  # ours: how far ahead a burn can be dated
job_days: 7  # ours: then the unused checks of a burn are wasted
trail_days: 28  # ours: how long a past overt act can be traced

overt_trait: Charm
covert_trait: Intuition
unset_trait: 10  # ours, as is the target of trait + rank
contest_dice: 3
most_dice: 10
sixes_to_fumble: 3  # ours, inferred from Bumbling Schemer
bumbler_sixes: 2
ones_to_excel: 3  # ours

most_helpers: 2  # ours: other characters on one side
bid_hours: 48  # ours: this much silence closes the bidding
hours_per_token: 24  # ours: how long a war lasts after that
choice_hours: 48  # ours: to choose what a critical does

recovery: weekly  # or check; the original has both
weekly_tokens: 1
tokens_per_ap: 5
near_miss: 3  # a recovery check that misses by no more than this returns one token
buyback_hours: 24

trait_per_rank: 5  # for Manipulative and Puppet Master
gifts:  # the price in AP of each level; a curse pays
  Strange Allies: [4]
  Money Is Power: [1]
  Bumbling Schemer: [-2]
  Manipulative: [3, 6]
  Puppet Master: [4, 8]
