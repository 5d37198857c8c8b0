"""Random rounds that are legal by the rulebooks, made without asking the program what it expects."""

TABLES = [
    *(("standard", players) for players in range(3, 9)),
    *(("classic", players) for players in range(3, 9)),
    *(("odyssey", players) for players in range(3, 13)),
    *(("party", players) for players in range(6, 13)),
    *(("team", players) for players in range(6, 13, 2)),
    ("duo", 2),
]


def random_round(luck, box, players, teller, teams=()):
    """Each player's cards and votes, and the trap."""
    if box == "duo":
        own = luck.sample(range(1, 7), 2)
        guesses = [
            luck.choice([other] * 8 + [s for s in range(1, 7) if s != mine])
            for mine, other in (own, own[::-1])
        ]
        return *({p: (slot,) for p, slot in zip(players, part, strict=True)} for part in (own, guesses)), None
    count = {player: 2 if len(players) == 3 and player != teller else 1 for player in players}
    for team in teams:
        if teller not in team:
            count[luck.choice(team)] = 0
    slots = range(1, sum(count.values()) + 1)
    if box == "party":
        crowded = [*slots, *luck.sample(slots, 2) * 4]
        return dict.fromkeys(players, ()), {p: (luck.choice(crowded),) for p in players}, luck.choice(slots)
    shuffled = luck.sample(slots, len(slots))
    cards = {player: tuple(shuffled.pop() for _ in range(count[player])) for player in players}
    votes, insight = dict.fromkeys(players, ()), luck.choice((0, 0.4, 0.4, 1))
    for player in players:
        if player == teller or (teams and cards[player]):
            continue
        many = luck.randint(1, 2) if box == "odyssey" and len(players) >= 7 else 1
        guesses = luck.sample([slot for slot in slots if slot not in cards[player]], many)
        if luck.random() < insight and cards[teller][0] not in guesses:
            guesses[0] = cards[teller][0]
        votes[player] = tuple(guesses)
    return cards, votes, None
