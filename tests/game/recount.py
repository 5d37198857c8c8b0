"""The scoring worked out afresh from the rulebooks. It shares nothing with the program."""

from collections import Counter


def recount(box, players, teller, cards, votes, trap=None, teams=(), cap=0, lone_finder=False):
    """Everyone's points for a round. `cards` and `votes` give each player's slots."""
    votes = {player: slots for player, slots in votes.items() if slots}
    if box == "duo":
        first, second = players
        return dict.fromkeys(players, int(votes[first] == cards[second] and votes[second] == cards[first]))
    if box == "party":
        crowds = Counter(slots[0] for slots in votes.values())
        points = dict.fromkeys(players, 0)
        for player, (slot,) in votes.items():
            if slot != trap and crowds[slot] > 1:
                points[player] = min(crowds[slot], 5)
        return points

    side = {player: player for player in players} | {second: first for first, second in teams}
    owner = {slot: player for player, slots in cards.items() for slot in slots}
    right = [player for player, slots in votes.items() if any(owner.get(slot) == teller for slot in slots)]
    won, bonus = Counter(), Counter()
    if len(right) in (0, len(votes)):
        won.update({side[player]: 2 for player in votes})
    else:
        prize = 4 if lone_finder and len(players) == 3 else 3
        won.update({side[player]: prize for player in (*right, teller)})
    if box == "odyssey" and len(players) >= 7:
        won.update(side[player] for player in right if len(votes[player]) == 1)
    for player, slots in votes.items():
        lurers = [owner[slot] for slot in slots if owner.get(slot) not in (None, teller)]
        bonus.update(side[lurer] for lurer in lurers if side[lurer] != side[player])
    cap = cap or (3 if box == "odyssey" else 99)
    return {player: won[side[player]] + min(bonus[side[player]], cap) for player in players}
