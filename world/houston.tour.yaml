seed: houston-1  # with which Tino is stopped and Lupe succeeds

suggestions:
- Odessa: +influence
- Odessa: "+influence/add Juno=scout The Tunnels: Who is Quill selling to?"
- Staff: +cycle/resolve now
- Staff: +cycle/publish
- Odessa: +influence/report

acts:
- caption: Marisol writes up a new contact, and a storyteller approves it.
  lines:
  - Marisol: |
      +note/add Contacts/Lupe=Level: 3
      Role: Customs clerk
      Area of Influence: Transportation
      Area of Expertise: Shipping Records
  - Storyteller: +note/approve Marisol/Lupe
  - Storyteller: +assets Marisol

- caption: Marisol pastes her submission, half of it a form and half her own words.
  lines:
  - Marisol: +cycle
  - Marisol: |
      +influence/paste
      Player Name: Marisol
      Window: {window}
      Action 1:
      Resource: Lupe (contact)
      Expertise: shipping records
      Action: Go through the port's files. Who chartered the Santa Inez?
      Expected dice: 9
      Also I'd like Tino to find out who's on Beaumont's payroll (7 dice). Thanks!
      .

- caption: Beaumont builds his orders one at a time. He never works out a pool.
  lines:
  - Beaumont: +influence/add Pruitt=counterintel +4
  - Beaumont: +influence/add Pruitt=counterintel +2
  - Beaumont: >
      +influence/add Voss=act at Ship Channel +1 using Inspections: Have the union hall condemned.
  - Beaumont: +influence/submit

- caption: Some days on, staff roll the whole window. Only storytellers see the draft.
  days_later: 12
  lines:
  - Staff: +cycle/resolve now
  - Storyteller: +cycle/view Marisol/2
  - Storyteller: +cycle/rule Marisol/1=difficulty 7
  - Storyteller: >
      +cycle/answer Marisol/1=The charter is in the name of Gulf Heritage Partners, which has one
      desk, no telephone, and an address in River Oaks.
  - Storyteller: +cycle/answer Beaumont/2=The notice is on the door by Friday. They have thirty days.
  - Staff: +cycle/publish

- caption: Each player reads a report of their own. Marisol is not told who stopped her.
  lines:
  - Marisol: +influence/report
  - Beaumont: +influence/report
  - Ezekiel: +influence/report
