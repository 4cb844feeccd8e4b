seed: mill-1  # with which the lease goes through cleanly

suggestions:
- Dov: +influence
- Dov: "+influence/add action Night Watch complexity 1: Learn who visits the furnace."
- Dov: "+influence/add task 1 finesse lead: Lie in the weeds and count."
- Dov: +influence/odds submit 1
- Dov: +influence/add submit 1
- Storyteller: +cycle/next

acts:
- caption: Ines proposes a coterie, and Marek joins it.
  lines:
  - Ines: "+influence/add found Ash Choir coterie power 3 finesse 4 resistance 2: Exiles in a burnt chapel."
  - Ines: +influence/add invite Marek
  - Marek: +influence/add join Ash Choir
  - Ines: +influence/add merits Haven 3, Resources 3, Allies 3, Contacts 3
  - Ines: +influence

- caption: She writes down what they stand for, and a storyteller approves it.
  lines:
  - Ines: "+influence/add detail territory: Chapel Hill"
  - Ines: "+influence/add detail doctrine 1: No one hunts alone."
  - Ines: "+influence/add detail doctrine 2: The chapel is sanctuary."
  - Ines: "+influence/add detail doctrine 3: Owe nothing to the court."
  - Ines: "+influence/add detail aspiration: A domain of our own."
  - Ines: "+influence/add detail virtue: Merciful"
  - Ines: "+influence/add detail creed: Patient"
  - Ines: +influence/add submit
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=approve

- caption: Their first action has two tasks. Any member drafts, and a leader submits.
  lines:
  - Marek: "+influence/add action The Lease complexity 2: Own the chapel outright."
  - Marek: "+influence/add task 1 finesse: Find the deed in the county archive."
  - Ines: "+influence/add task 1 finesse after 1 lead: Charm the diocese's lawyer."
  - Ines: +influence/odds submit 1
  - Ines: +influence/add submit 1
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=approve

- caption: Each task takes two days, and rolls by itself. A storyteller says what comes of it.
  days_later: 4.1
  lines:
  - Marek: +influence/report
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=The deed is yours, and so is the crypt that it does not mention.

- caption: The Tollmen wanted that crypt. They are larger, so resisting them costs an action.
  lines:
  - Storyteller: "+influence/staff as Tollmen/war Ash Choir power: Break the windows nightly."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=approve
  - Ines: +influence/add contest 2

- caption: The Choir holds off the first blow. Then a scene goes very badly, and it splits.
  days_later: 2.1
  lines:
  - Storyteller: "+influence/staff damage Ash Choir/7 lethal: The Tollmen fire the chapel."
  - Ines: +influence
  - Ines: +influence/add schism splinter
  - Storyteller: +influence/staff as Tollmen/withdraw 1

- caption: A new month is a new story. The Choir hits back, and a pack asks it for help.
  days_later: 25
  lines:
  - Ines: "+influence/add war Tollmen finesse: Turn their drivers against them."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=approve
  - Storyteller: +influence/staff verdict Ash Choir/3.1 success
  - Dov: "+influence/add action Low Water complexity 1 with Ash Choir: See what is under the bridge."
  - Dov: "+influence/add task 1 power: Jam the lock gates open."
  - Dov: +influence/add submit 1
  - Ines: +influence
