WORLD = """
characters:
  Ann: {assets: {Dee: {type: contact, level: 1, area: Media}}}
  Bob: {assets: {Eli: {type: contact, level: 1, area: Media}}}
orders:
  Ann: [{asset: Dee, action: gather, target: Bob}]
"""
ANN_ID, BOB_ID = "200000000000000002", "100000000000000001"
