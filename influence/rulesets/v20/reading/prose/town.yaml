# The names that stand in for masks when the reader is measured. Marisol writes every action.
# Some names are also everyday words, as in a real game.
characters:
  Marisol:
    stats: {Influence: 3}
    areas: [Underworld]
    knows: [Cole/Skeeter, Cole/The Bayou Club, Cole/Resources, Odessa/Dash, Odessa/Dr. Amin,
      Odessa/Councilman Voss, Odessa/Resources, Quill/Lena Brandt]
    assets:
      Abuela Rosa: {type: contact, level: 1, area: Underworld}
      Tino: {type: ally, level: 3, area: Underworld}
      Juno: {type: spy, level: 2}
      The Stevedores: {type: backup, level: 2}
      Mrs. Pike: {type: retainer, level: 2}
  Cole:
    stats: {Resources: 2}
    assets:
      Skeeter: {type: contact, level: 1, area: Underworld}
      The Bayou Club: {type: backup, level: 3}
  Odessa:
    stats: {Resources: 4}
    assets:
      Dash: {type: ally, level: 3, area: Media}
      Dr. Amin: {type: ally, level: 2, area: Medical}
      Councilman Voss: {type: ally, level: 4, area: Government}
  Quill:
    assets:
      Lena Brandt: {type: spy, level: 1}
  Ezekiel Thorne: {}
  Will Harker: {}
  Rose Delacroix: {}
  Beaumont: {}
  Bo: {}
  The Harbormaster: {}
organisations:
  The Chantry: {members: [Ezekiel Thorne]}
  Anarchs: {members: [Marisol]}
  Gulf Coast Holdings: {members: [Beaumont]}
places:
  Ship Channel: {owners: [Marisol]}
  The Blue Room: {owners: [Bo], guests: [Marisol]}
  Montrose: {owners: [Odessa], guests: [Marisol]}
  River Oaks: {owners: [Beaumont]}
  The Tunnels: {owners: [Quill]}
  Medical Center: {owners: [Ezekiel Thorne]}
  Wharf Nine: {}
  Rosenthal's: {}
