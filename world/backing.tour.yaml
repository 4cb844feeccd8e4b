seed: river-2  # with which Tamsin is lent the whistle

suggestions:
- Tamsin: +influence
- Tamsin: +influence/odds requisition Guild/Artifact 3
- Tamsin: "+influence/add requisition Guild/Manse 2: A roof for the winter."
- Storyteller: +cycle/next
- Tamsin: +influence/report

acts:
- caption: Tamsin asks the Guild for something easy, and then for something that is not.
  lines:
  - Tamsin: +influence
  - Tamsin: "+influence/add requisition Guild/Resources 3: Wagons for the road north."
  - Tamsin: +influence/odds requisition Guild/Artifact 2
  - Tamsin: "+influence/add requisition Guild/Artifact 2: Something to show the bandits."

- caption: A storyteller says what arrives.
  lines:
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=A jade whistle that every horse in earshot obeys.

- caption: No one has said how rare a Manse is in the Legions, so it is asked once.
  lines:
  - Orrin: "+influence/add requisition Legions/Manse 2: Winter quarters for the wounded."
  - Storyteller: +cycle/next
  - Storyteller: +cycle/answer {question}=rare
  - Storyteller: +influence/staff background Familiar loan
  - Orrin: +influence/report

- caption: A week on, the Guild's memory has faded. Then Tamsin loses the whistle.
  days_later: 7
  lines:
  - Tamsin: +influence
  - Tamsin: "+influence/add lost 1: It went down with the ferry."
  - Tamsin: +influence/verify week 1
