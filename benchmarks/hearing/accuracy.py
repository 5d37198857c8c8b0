"""What is heard rightly, and what is heard that nobody said."""

from collections.abc import Iterator

import numpy as np

from benchmarks.hearing import corpus, script, synthetic, taken, wordless
from benchmarks.hearing.trial import Row, Trial, share
from benchmarks.hearing.word_errors import word_errors
from companion.cli.commands.expectations import expectation
from companion.languages import phrases
from voices.heard import Dictation, LeadIn, Match, Said, Woken
from voices.hearing.audio.tape import RATE, Samples, seconds
from voices.hearing.pipeline import Hearing

_DIGITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
ANSWERS = {word: number for number, word in enumerate(_DIGITS, 1)} | {"yes": True, "no": False}
#: As in the game while a clue is awaited, when there is most to listen for.
AT_THE_TABLE = phrases.question(0, "en", names=script.NAMES, lead_in=True, revise=True)


def sentences(trial: Trial) -> Iterator[Row]:
    return _word_errors(trial, "ls_")


def learners(trial: Trial) -> Iterator[Row]:
    return _word_errors(trial, "so_")


def _word_errors(trial: Trial, prefix: str) -> Iterator[Row]:
    ours, peers = [], []
    for recording, samples in trial.recorded("phrases", prefix):
        ours.append((recording.transcript, str(trial.gist(expectation("clue"), samples) or "")))
        peers.append((recording.transcript, trial.peer(samples)))
        trial.check(
            word_errors(ours[-1:]) <= word_errors(peers[-1:]), recording.name, (*ours[-1], peers[-1][1])
        )
    yield f"word errors on {prefix}*, ours / peer's", f"{word_errors(ours):.1%} / {word_errors(peers):.1%}"


def words(trial: Trial) -> Iterator[Row]:
    """One-word clues."""
    first, offered, read_aloud = [], [], []
    for recording, samples in trial.recorded("words"):
        reports = trial.hear(expectation("clue").question, samples)
        final = (taken.clues(reports) or [Dictation(0, confident=False)])[-1]
        errors = [word_errors([(recording.transcript, reading)]) for reading in final.readings]
        first.append(trial.check(errors[:1] == [0], recording.name, final.readings))
        offered.append(0 in errors)
        read_aloud.append(final.confident and not first[-1])
    yield "one-word clues: first reading right", share(first)
    yield "one-word clues: among those offered", share(offered)
    yield "one-word clues: wrong, and read aloud", share(read_aloud)


def digits(trial: Trial) -> Iterator[Row]:
    right, wrong = [], []
    for recording, samples in trial.recorded("digits"):
        expect = "number" if recording.transcript in _DIGITS else "yes-no"
        heard = expectation(expect).gist(reports := trial.hear(expectation(expect).question, samples))
        right.append(trial.check(heard == ANSWERS[recording.transcript], recording.name, reports))
        wrong.append(heard is not None and not right[-1])
    yield "numbers, yes and no: right", share(right)
    yield "numbers, yes and no: wrong", share(wrong)


def asked(trial: Trial) -> Iterator[Row]:
    """As in a game: the room is heard, the narrator asks, a moment passes, and the first report counts."""
    right, wrong, early = [], [], []
    for turn, recording in enumerate(corpus.recorded("digits", trial.part)):
        expect = "number" if recording.transcript in _DIGITS else "yes-no"
        sound = trial.placed(recording.samples, turn, before=seconds(4))
        room, moment, answer = np.split(sound, (seconds(3), seconds(4)))
        hearing = Hearing(trial.recogniser)
        hearing.feed(room)
        hearing.flush()
        hearing.ask(expectation(expect).question)
        early.append(bool(reports := hearing.feed(moment)))
        reports += hearing.feed(answer) + hearing.flush()
        heard = expectation(expect).gist(reports[:1])
        right.append(trial.check(heard == ANSWERS[recording.transcript], recording.name, reports))
        wrong.append(heard is not None and not right[-1])
    yield "the same, a second after a question: right", share(right)
    yield "the same, a second after a question: wrong", share(wrong)
    yield "the room alone taken for an attempt to answer", share(early)


def after_a_lull(trial: Trial) -> Iterator[Row]:
    """Every third answer, once the table has been choosing cards for half a minute."""
    right, wrong = [], []
    for turn, recording in enumerate(corpus.recorded("digits", trial.part)[::3]):
        expect = "number" if recording.transcript in _DIGITS else "yes-no"
        sound = trial.placed(recording.samples, turn, before=seconds(30))
        reports = trial.hear(expectation(expect).question, sound)
        heard = expectation(expect).gist(
            [said for said in reports if isinstance(said, Said) and said.only][:1]
        )
        right.append(trial.check(heard == ANSWERS[recording.transcript], recording.name, reports))
        wrong.append(heard is not None and not right[-1])
    yield "the same, after 30 s of the room alone: right", share(right)
    yield "the same, after 30 s of the room alone: wrong", share(wrong)


def strays(trial: Trial) -> Iterator[Row]:
    """Other words, said while an answer is awaited."""
    mistaken = []
    others = [*trial.recorded("digits"), *trial.recorded("wake"), *trial.recorded("phrases", "so_")]
    for recording, samples in others[::3]:
        expect = "yes-no" if recording.transcript in _DIGITS else "number"
        heard = trial.gist(expectation(expect), samples)
        mistaken.append(not trial.check(heard is None, f"{recording.name} as {expect}", heard))
    yield "other words taken for an answer", share(mistaken)


def wake(trial: Trial) -> Iterator[Row]:
    spotted = []
    for recording, samples in trial.recorded("wake"):
        reports = trial.hear(expectation("wake", wake="computer").question, samples)
        spotted.append(trial.check(expectation("wake").gist(reports) == 1, recording.name, reports))
    yield "wake phrase spotted", share(spotted)


def clues(trial: Trial) -> Iterator[Row]:
    caught, pairs = [], []
    for turn, voice, clue in trial.lines(script.CLUES):
        line = f"My clue is{(' ', ', ', ' ... ', ' ')[turn % 4]}{clue}."
        reports = trial.hear(AT_THE_TABLE, trial.placed(_at_times_amid_talk(trial, line, voice, turn), turn))
        texts = [clue.text for clue in taken.clues(reports)]
        caught.append(len(texts) == 1 and bool(texts[0]))
        pairs.append((clue, " ".join(texts)))
        trial.check(word_errors(pairs[-1:]) == 0, f"{turn} {voice} {line}", reports)
    yield '"my clue is" caught (synthetic)', share(caught)
    yield "word errors in those clues (synthetic)", f"{word_errors(pairs):.1%}"


def commands(trial: Trial) -> Iterator[Row]:
    right, wrong = [], []
    for turn, voice, (words, key, name) in trial.lines(script.COMMANDS):
        line = f"Hey rabbit{(', ', ' ', ', ', ' ... ')[turn % 4]}{words}"
        reports = trial.hear(AT_THE_TABLE, trial.placed(_at_times_amid_talk(trial, line, voice, turn), turn))
        given = [(heard.key, _named(heard)) for heard in taken.phrases(reports, called=True)]
        right.append(trial.check(given == [(key, name)], f"{turn} {voice} {line}", reports))
        wrong.append(bool(given) and not right[-1])
    yield "commands right (synthetic)", share(right)
    yield "commands wrong (synthetic)", share(wrong)


def answers(trial: Trial) -> Iterator[Row]:
    right, wrong = [], []
    for turn, voice, (kinds, line, key, value) in trial.lines(script.ANSWERS):
        question = phrases.question(0, "en", names=script.NAMES, answers=kinds)
        reports = trial.hear(question, trial.placed(synthetic.say(line, voice), turn))
        given = [(heard.key, _value(heard)) for heard in taken.phrases(reports, called=False)]
        right.append(trial.check(given == [(key, value)], f"{turn} {voice} {line}", reports))
        wrong.append(bool(given) and not right[-1])
    yield "names, corrections and longer answers: right (synthetic)", share(right)
    yield "names, corrections and longer answers: wrong (synthetic)", share(wrong)


def near_misses(trial: Trial) -> Iterator[Row]:
    mistaken = []
    for turn, voice, line in trial.lines(script.NEAR_MISSES):
        reports = trial.hear(AT_THE_TABLE, trial.placed(synthetic.say(line, voice), turn))
        mistaken.append(not trial.check(not reports, f"{turn} {voice} {line}", reports))
    yield "near misses that trigger anything (synthetic)", share(mistaken)


def chatter(trial: Trial) -> Iterator[Row]:
    yield from _false_alarms(trial, "hey rabbit")


def chatter_computer(trial: Trial) -> Iterator[Row]:
    yield from _false_alarms(trial, "computer")


def _false_alarms(trial: Trial, phrase: str) -> Iterator[Row]:
    question = AT_THE_TABLE if phrase == AT_THE_TABLE.wake else expectation("wake", wake=phrase).question
    alarms = length = 0
    for recording, samples in (*trial.recorded("chatter"), *trial.recorded("noise")):
        reports = trial.hear(question, samples)
        trial.check(not reports, recording.name, reports)
        alarms += sum(isinstance(heard, Woken | LeadIn) for heard in reports)
        length += len(samples)
    yield f'false triggers in chatter and noise, "{phrase}"', f"{alarms} in {length / RATE / 60:.0f} min"


def no_words(trial: Trial) -> Iterator[Row]:
    """Each sound is given where a clue is awaited, with no lead-in needed."""
    makers = (wordless.hum, wordless.whistle, wordless.cough, wordless.hiss)
    seeds = [seed for seed in range(8) if ("tune", "report")[seed % 2] in trial.parts]
    sounds = {f"{make.__name__} {seed}": make(seed) for make in makers for seed in seeds}
    for noise in corpus.recorded("noise"):
        step = (len(noise.samples) - seconds(5)) // 7
        sounds |= {f"{noise.name} {seed}": noise.samples[seed * step :][: seconds(5)] for seed in seeds}
    ours, peers = [], []
    for turn, (name, sound) in enumerate(sounds.items()):
        samples = trial.placed(sound, turn)
        heard = trial.gist(expectation("clue"), samples)
        ours.append(not trial.check(heard is None, name, heard))
        peers.append(any(map(str.isalpha, trial.peer(samples))))
    yield "wordless sounds given words, ours / peer's", f"{sum(ours)} / {sum(peers)} of {len(ours)}"


def examples(trial: Trial) -> Iterator[Row]:
    """Each language's own examples, in the one voice that has them all. It is hard on any recogniser."""
    question = phrases.question(0, trial.language, names=script.NAMES, lead_in=True)
    right, wrong = [], []
    for turn, (key, example) in list(enumerate(phrases.examples(trial.language).items()))[:: trial.every]:
        line = example if key == "clue" else f"{question.wake}, {example}"
        reports = trial.hear(question, trial.placed(synthetic.say(line, f"espeak-{trial.language}"), turn))
        given = [m.key for m in taken.phrases(reports, called=True)] + ["clue"] * len(taken.clues(reports))
        right.append(trial.check(given == [key], line, reports))
        wrong.append(bool(given) and given != [key])
    yield f"examples right, {trial.language} (eSpeak)", share(right)
    yield "examples taken for another command", share(wrong)


def _named(match: Match) -> str | None:
    return next((part.value for part in match.parts if part.value in script.NAMES), None)


def _value(match: Match) -> str | int | None:
    number = match.value("number")
    return int(number) if number else match.value("name")


def _at_times_amid_talk(trial: Trial, line: str, voice: str, turn: int) -> Samples:
    """Every fifth line follows a real person's talk with no pause between."""
    samples = synthetic.say(line, voice)
    if turn % 5:
        return samples
    talkers = corpus.recorded("chatter", trial.part, "read_")
    talk = talkers[turn % len(talkers)].samples[: seconds(3 + turn % 3)]
    return np.concatenate([talk * np.float32(0.4) / np.abs(talk).max(), samples[seconds(0.3) :]])
