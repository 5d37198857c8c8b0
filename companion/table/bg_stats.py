"""A link that opens a play in the BG Stats app.

https://www.bgstatsapp.com/support/push-plays-to-bg-stats-from-other-apps-or-websites/ has the format.
"""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import quote

from companion.table.game_rows import as_text

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
#: Each box's name and number on BoardGameGeek.
_DIXIT, _ODYSSEY = ("Dixit", 39856), ("Dixit: Odyssey", 92828)
_ODYSSEY_VARIANTS = {"odyssey": "", "party": "Party", "team": "Team"}
_BOARDS = _ODYSSEY_VARIANTS | {"duo": "Duo"}


def link(game: Mapping[str, Any], table: str) -> str | None:
    """`game` is as the history lists it. `table` keeps this companion's numbers apart from another's.

    Every field is given, since the Android app is reported to refuse a play that lacks optional ones.
    """
    if not game["finished"]:
        return None
    name, number = _ODYSSEY if game["edition"] in _ODYSSEY_VARIANTS else _DIXIT
    ended = datetime.fromisoformat(game["date"]).astimezone(UTC) + timedelta(minutes=game["minutes"])
    play_id = f"{table}-{game['game']}"
    play = {
        "sourceName": "Dixit Companion",
        "sourcePlayId": play_id,
        "playDate": ended.strftime("%Y-%m-%d %H:%M:%S"),
        "durationMin": game["minutes"],
        "board": _BOARDS.get(game["edition"], ""),
        "comments": "",
        "location": "",
        "game": {
            "name": name,
            "bggId": number,
            "sourceGameId": str(number),
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": player["name"],
                "sourcePlayerId": f"{table}-{player['person']}" if player["person"] else f"{play_id}-{place}",
                "score": player["score"],
                "rank": 1 + sum(other["score"] > player["score"] for other in game["players"]),
                "winner": player["won"],
                "startPlayer": player["began"],
                "role": "",
            }
            for place, player in enumerate(game["players"])
        ],
    }
    return _ADDRESS + quote(as_text(play), safe="")
