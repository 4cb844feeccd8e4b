# A game overrides any of this under `rulesets: {groups: ...}` in its house rules.
# What is marked "ours" is not in the original rules, or not in our copy of them.

chapter: week  # ours: day, week or month
story: month  # ours
chronicle_days: 90  # a schism suspends a dot for this long
task_days: 2  # ours
schism_grace_days: 3  # ours: then it bleeds daily
healing_days: {bashing: 2, lethal: 7, aggravated: 30}
faith_breaks_at: 10
freeze_reach: 10  # people for each dot of Resistance

founding:
  players: 2
  esotery: 2
  attribute_dots: 6
  most_in_an_attribute: 5
  merit_dots: 8
  coterie_dots: 2  # more for each dot of Esotery, for a coterie that takes no rites
  homes: [Safe Place, Haven, Den, Cenote, Dedicated Locus, Nexus, Temple]  # ours, after the first

territories: []  # if any are listed, a group's territory must be one of them

esotery:  # all ours, from Esotery 1 up
- {task_limit: 4, actions: 1, attribute: 5, regalia: 1}
- {task_limit: 5, actions: 2, attribute: 5, regalia: 1}
- {task_limit: 6, actions: 3, attribute: 6, regalia: 2}
- {task_limit: 8, actions: 4, attribute: 7, regalia: 2}
- {task_limit: 10, actions: 5, attribute: 8, regalia: 3}

complexity_guide: >-  # ours
  1-2 a person or building; 3-4 a neighbourhood; 5-6 a city institution; 7-8 the city or a venue's
  politics; 9-10 a region or a lasting supernatural change. Add 1 outside the territory, 1 for
  another venue, and 2 for a realm out of reach.

modifiers:  # dice, by the word typed; where there are several, the first is the default
  planned: [1]  # and the task takes twice as long
  touchstone: [1]
  watched: [-2]
  rushed: [-2]
  violation: [-5]  # of a Doctrine
  breaking: [-1, -2, -3, -4]  # a breaking point
  unskilled: [-1, -2, -3]
  equipment: [-1, -2, -3]
  abroad: [-1, -2, -3]

experience:  # ours, but for the two periods
  monthly: 2
  attribute: 4
  merit: 1
  rite: 2
  esotery: 5
  lent_dots_last_days: 30
  dedicated_days: 90
