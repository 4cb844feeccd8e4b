seed: harbour-3  # with which Ivanovitz wins

suggestions:
- Drego: +influence
- Drego: +influence/add prices
- Ivanovitz: "+influence/add lock Government social tier:6: Break the gambling ring."
- Drego: +influence/add trace Ivanovitz
- Storyteller: +cycle/next

acts:
- caption: Drego burns covert tokens on a break-in. Two others lock theirs, in the open.
  lines:
  - Drego: +influence
  - Drego: "+influence/add burn Criminal check count:5: Rob the counting house."
  - Hernando: "+influence/add lock Military money tier:2: A cuirass from the armoury."
  - Ivanovitz: "+influence/add lock Government social tier:6: Break the gambling ring."

- caption: A week later, Drego has checks to use. An overt act can be traced, and his cannot.
  days_later: 7
  lines:
  - Drego: +influence
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=Constables begin to visit the dice rooms.
  - Drego: "+influence/add use 1: Intrusion, to get past the back door."
  - Drego: +influence/add trace Ivanovitz
  - Ivanovitz: +influence/add trace Drego

- caption: Drego fights the investigation, and Ivanovitz is not told by whom.
  lines:
  - Drego: "+influence/odds oppose 2 Criminal 8"
  - Drego: "+influence/add oppose 2 Criminal 8: Witnesses forget, and clerks grow rich."
  - Ivanovitz: +influence
  - Ivanovitz: "+influence/add raise 4: A special squad."
  - Ivanovitz: "+influence/add invite 2 Hernando: I need soldiers at the raids."
  - Hernando: "+influence/add support 2 Military 1: My squad guards the witnesses."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=yes
  - Drego: +influence/add stand
  - Ivanovitz: +influence/add stand

- caption: Nineteen tokens make nineteen days of wrangling. Then both sides roll.
  days_later: 19
  lines:
  - Drego: +influence/add recover Criminal ap
  - Ivanovitz: +influence/report
