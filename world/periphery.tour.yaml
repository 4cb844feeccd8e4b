seed: harbor-17  # with which the attack lands and is traced

suggestions:
- Marlowe: +influence
- Marlowe: +influence/odds boost Harbor Politics 4
- Marlowe: "+influence/add boost Harbor Politics 4: The harbor means jobs."
- Storyteller: +cycle/next
- Wren: +influence

acts:
- caption: Marlowe puts his weight behind the Harbor Bill, and Odile hers against it.
  lines:
  - Marlowe: +influence
  - Marlowe: +influence/odds boost Harbor Politics 4
  - Marlowe: "+influence/add boost Harbor Politics 4: The harbor means jobs."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=approve
  - Odile: "+influence/add block Harbor Labor 2: The jobs will go to outsiders."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=approve

- caption: Quill goes after Marlowe himself.
  lines:
  - Quill: "+influence/add attack Marlowe/Media Media 7: He was paid for that vote."
  - Storyteller: +cycle/next
  - Storyteller: "+cycle/answer {question}=approve defence:Politics"

- caption: The week ends, and everyone rolls at once. Marlowe looks for his enemy.
  days_later: 7
  lines:
  - Marlowe: +influence/report
  - Marlowe: +influence/add trace A
  - Quill: +influence/report
  - Quill: +influence/add demobilize 1

- caption: Marlowe courts new friends and calls in a favour. Doing more makes all of it harder.
  lines:
  - Marlowe: "+influence/add cultivate Politics 2 into Labor: Walk the docks and shake hands."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=approve
  - Marlowe: "+influence/add utility Media 3: Hold the story for a day."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=moderate
  - Storyteller: +cycle/answer {question}=The story runs on Saturday, on page nine.
  - Marlowe: +influence

- caption: A month on, his Periphery has had to be kept together.
  days_later: 35
  lines:
  - Marlowe: +influence/report
  - Storyteller: +influence/staff events
  - Storyteller: "+influence/staff close Harbor fails: The council rises without a vote."
  - Wren: +influence/news
