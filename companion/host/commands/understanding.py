"""From what was said after the wake phrase to the requests in it.

Only a sentence that is templates from end to end, each heard for sure, gives sure requests.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from rapidfuzz import fuzz, process

from companion.game.text import name_key
from companion.host.commands import spoken_names
from companion.host.state.request import Request
from companion.languages import samples
from companion.languages.catalogue import catalogue
from voices.guess import Guess
from voices.heard import SIGN, Match, Piece, Said

#: The roles that a request cannot do without.
_NEEDS = {
    **dict.fromkeys(("give_points", "take_points", "set_score"), ("name", "amount")),
    **dict.fromkeys(("sit_out", "skip", "come_back", "use_dial", "storyteller", "position"), ("name",)),
    **dict.fromkeys(("change_vote", "change_card"), ("name",)),
    **dict.fromkeys(("set_target", "set_rounds", "set_turns", "set_cap", "set_deck"), ("amount",)),
    "set_colour": ("name", "colour"),
    "set_box": ("box",),
    "alias": ("name", "text"),
    "rename": ("text",),
}
_LISTS_OF_PEOPLE = ("introduce", "add_player", "only", "order")
_MAY_NAME_A_PLAYER = ("needs", "why_points")
_COURTESIES = ("thanks", "hello", "stop")
#: With a "not" in it, a sentence that resembles one of these asks for the opposite.
_NEVER_NEGATED = ("give_points", "take_points", "set_score", "set_colour", "start", "cards_down", "ready")

#: How close a guess must be, and what is left of its closeness if it is out of place or lacks a part.
_CLOSE_ENOUGH = 0.1
_OUT_OF_PLACE = 0.4
_INCOMPLETE = 0.6
#: Names and numbers turn up in any talk, and a sentence with a "why" or an "if" seldom asks for a change.
_ABOUT_ANYTHING = 0.75
_WONDERING = 0.4
#: How close a list of names counts as, where none has a capital.
_WITHOUT_CAPITALS = 0.2
#: How alike two spellings of one name are, out of 100.
_SAME_NAME = 66

OTHER_TALK = "other_talk"
_NONE = Request(OTHER_TALK, sure=False)
_LEAVE_IT = Request("leave_it", sure=False)


@dataclass(frozen=True)
class Setting:
    """What helps to understand a sentence."""

    language: str
    players: Sequence[str] = ()
    regulars: Sequence[str] = ()
    makes_sense: Callable[[Request], bool] = lambda _: True


def requests(said: Said, setting: Setting) -> tuple[Request, ...]:
    """There is always one, which may be `OTHER_TALK`."""
    matches = _commands(said, setting)
    if stops := [match for match in said.matches[1:] if match.key == "stop" or match.values("withdraw")]:
        # "Never mind" takes back all that came before it.
        after = said.pieces[max(map(said.pieces.index, stops)) + 1 :]
        return requests(replace(said, pieces=after, guesses=()), setting) if after else (_LEAVE_IT,)
    if any(_is_negated(*pair, setting) for pair in pairwise(said.pieces) if pair[1] in matches):
        return (_LEAVE_IT,)
    found = [_of_match(match, setting) for match in matches if match.sureness != "unsure"]
    whole = len(found) == len(said.pieces) and all(_are_apart(*pair, setting) for pair in pairwise(matches))
    if not (found and whole and all(_has_real_names(request, setting) for request in found)):
        found = list(_by_meaning(said, setting))
    elif any(match.sureness != "sure" for match in matches):
        # One doubtful part casts doubt on the whole sentence.
        found = [replace(request, sure=False) for request in found]
    distinct = {(request.key, request.parts): request for request in map(_with_its_sign, found)}.values()
    # In "one more round, and then we stop", the stopping is for later.
    idle = (*_COURTESIES, OTHER_TALK, *("end_game" for request in found if request.key == "last_round"))
    meant = [request for request in distinct if request.key not in idle]
    return tuple(meant or found[:1] or [_NONE])


def lacking(request: Request) -> str | None:
    """The first role that it needs and does not have."""
    if request.key in _LISTS_OF_PEOPLE:
        people = sum(role in ("name", "word", "text") for role, _ in request.parts)
        return None if people >= (2 if request.key in ("only", "order") else 1) else "text"
    return next((role for role in _NEEDS.get(request.key, ()) if not request.values(role)), None)


def _commands(said: Said, setting: Setting) -> list[Match]:
    """Scraps of votes and of replies are just words here."""
    data = catalogue(setting.language, "listening")
    keys = (data["commands"].keys() | data["samples"].keys()) - {"report", "numbers"}
    return [match for match in said.matches if match.key in keys]


def _are_apart(first: Match, second: Match, setting: Setting) -> bool:
    """With no break or "and" between them, two short templates are more likely one other sentence."""
    between = (*first.text.casefold().split()[-1:], *second.text.casefold().split()[:1])
    return not first.open_end or any(word in _words_for("and", setting) for word in between)


def _is_negated(before: Piece, command: Piece, setting: Setting) -> bool:
    """As in "do not end the game". With a comma, "no" would be a correction."""
    is_last = isinstance(command, Match) and not command.open_end
    return is_last and before.text.casefold().rpartition(" ")[2] in _words_for("not", setting)


def _words_for(role: str, setting: Setting) -> tuple[str, ...]:
    return next(term.phrases for term in samples.terms(setting.language) if term.key == f"{role}=")


def _of_match(match: Match, setting: Setting) -> Request:
    """A name that is not at the table becomes a `word`."""
    parts = tuple(
        ("word" if part.role == "name" and part.value not in setting.players else part.role, part.value)
        for part in match.parts
        if part.role != SIGN
    )
    has_stranger = any(name not in setting.players for name in match.values("name"))
    sure = match.sureness == "sure" and (match.key in _LISTS_OF_PEOPLE or not has_stranger)
    # "Ben is sitting out?" wonders, while "Can you skip Ben?" asks for it.
    wonders = "?" in match.values(SIGN) and match.text.startswith(tuple(match.values("name")))
    request = _with_players(Request(match.key, parts, match.text, sure and not wonders), setting)
    kin = spoken_names.nearly_family(request.value("text"), setting.language)
    if kin and match.key == "alias" and request.value("name"):
        return Request("alias", (("name", request.value("name")), ("text", kin)), match.text, sure=False)
    # "Mike is Dad" is clear, but "Mike is Irish" is not.
    is_clear = request.value("loose") == "" or spoken_names.is_family(request, setting.language)
    return replace(request, sure=request.sure and is_clear)


def _has_real_names(request: Request, setting: Setting) -> bool:
    """A free slot takes any word, as in "I'm starving" and "Mike is cheating"."""
    if request.key not in ("introduce", "only", "order", "alias", "rename") and not request.value("bare"):
        return True
    return spoken_names.look_like_names(request, setting.language, (*setting.players, *setting.regulars))


def _by_meaning(said: Said, setting: Setting) -> Iterator[Request]:
    clauses = [list(guesses) for _, guesses in groupby(said.guesses, key=lambda guess: guess.clause)]
    for guesses in clauses or [[]]:
        rivals = [(guess.closeness, _of_guess(guess, said.text, setting)) for guess in guesses]
        if len(clauses) <= 1:
            rivals += [_among_other_words(match, said, setting) for match in _commands(said, setting)]
        weighed = [(closeness * _weight(request, setting), request) for closeness, request in rivals]
        closeness, best = max(weighed, key=lambda rival: rival[0], default=(0, _NONE))
        if closeness >= _CLOSE_ENOUGH:
            yield best


def _among_other_words(match: Match, said: Said, setting: Setting) -> tuple[float, Request]:
    """A template counts for as much of the sentence as it covers, and little if other words run into it."""
    request = replace(_of_match(match, setting), sure=False)
    share = len(match.text.split()) / max(1, len(said.text.split()))
    if match.sureness == "unsure":
        return 0, request
    if not _has_real_names(request, setting):
        # Some recognisers write no capitals at all.
        may_be_names = share == 1 and spoken_names.people_in(request, setting.language)
        return (_WITHOUT_CAPITALS if may_be_names else 0), request
    # The other words may take back its name or its number.
    if match.key in _NEEDS and said.guesses and {"oops", "not"} & dict(said.guesses[0].parts).keys():
        request = _of_guess(replace(said.guesses[0], key=match.key), said.text, setting)
    return (share if match.is_plain else share**2) / 2, request


def _weight(request: Request, setting: Setting) -> float:
    weight = _INCOMPLETE if lacking(request) else 1
    if request.key in _NEEDS and request.key != "position":
        weight *= _WONDERING if request.values("wondering") else _ABOUT_ANYTHING
    return weight if setting.makes_sense(request) else weight * _OUT_OF_PLACE


def _of_guess(guess: Guess, text: str, setting: Setting) -> Request:
    parts = _corrected(guess.parts)
    roles = {role for role, _ in parts}
    if "not" in roles and guess.key in _NEVER_NEGATED and "oops" not in roles:
        return _LEAVE_IT
    if guess.key == "rename" and "name" not in roles:
        return _NONE
    renamed = {} if "amount" in roles else {"one": "amount"}
    if guess.key in ("alias", "rename"):
        renamed["word"] = "text"
    parts = [(renamed.get(role, role), value) for role, value in parts]
    return _with_players(Request(guess.key or OTHER_TALK, tuple(parts), text, sure=False), setting)


def _with_its_sign(request: Request) -> Request:
    """A recogniser may write "minus one" as "-1", which a template reads as a dash and a one."""
    dash = re.search(r"(?<!\w)[-−–](\d)?", request.text)
    if request.key != "give_points" or not dash:
        return request
    if not dash[1]:
        return replace(request, sure=False)
    return replace(request, key="take_points", sure=request.sure and len(request.values("amount")) == 1)


def _corrected(parts: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """In "Ben, I mean Emma", the second takes the place of the first."""
    kept: list[tuple[str, str]] = []
    for role, value in parts:
        if len(kept) > 1 and kept[-1][0] == "oops" and kept[-2][0] == role:
            del kept[-2]
        kept.append((role, value))
    return kept


def _with_players(request: Request, setting: Setting) -> Request:
    """Where a player is wanted, an unknown name may be theirs, misheard. That is never sure."""
    wanted = "name" in _NEEDS.get(request.key, ()) or request.key in (*_MAY_NAME_A_PLAYER, "only", "order")
    if not wanted:
        return request
    free = {name: name_key(name) for name in setting.players if name not in request.values("name")}
    parts, sure = [], request.sure
    for role, value in request.parts:
        near = process.extractOne(name_key(value), free, scorer=fuzz.ratio, score_cutoff=_SAME_NAME)
        if near and role == "word" and value[0].isupper():
            role, value, sure = "name", near[2], sure and near[1] == 100
        parts.append((role, value))
    return replace(request, parts=tuple(parts), sure=sure)
