"""A hand in words: what happened in a trick, and how the score was reached. Every view tells it the same way."""

from tricklog.engine.five_hundred import score as five_hundred
from tricklog.engine.five_hundred.play import FiveHundredPlay
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.options import JACK, QUEEN
from tricklog.engine.hearts.play import HeartsPlay, direction
from tricklog.engine.hearts.score import points
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.play import Position
from tricklog.engine.seating import Row
from tricklog.record.cards import JOKER, SUIT_NAMES, show
from tricklog.record.keywords import HEARTS
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.record.words import counted, listed, row
from tricklog.replay.report import HandReport, Report, Step, Trick
from tricklog.replay.scoring import scored

BULLET = " · "


def game_title(report: Report) -> str:
    tags = report.game.tags
    parts = [f"{name} {tags[name]}" for name in ("Round", "Table") if tags.get(name)]
    occasion = [tags[name] for name in ("Event", "Site", "Date") if tags.get(name)]
    return BULLET.join([report.game.kind or "Unreadable game", *occasion, *parts])


def game_label(report: Report, number: int) -> str:
    tags = report.game.tags
    return ", ".join(f"{name} {tags[name]}" for name in ("Round", "Table") if tags.get(name)) or f"Game {number}"


def line_up(report: Report) -> str:
    partnered = report.seating.sides < report.seating.players
    rules = report.game.first("Rules")
    return (" v " if partnered else ", ").join(report.side_names) + BULLET + (rules.text if rules else "standard rules")


def contract_words(hand: HandReport) -> str:
    if hand.contract is None:
        return ""
    bid, side, declarer = hand.contract
    if bid is None or side is None:
        return "all passed"
    return f"{bid.shown} by {hand.side_name(side) if declarer is None else hand.names[declarer]}"


def hand_title(report: Report, hand: HandReport) -> str:
    parts = [f"Hand {hand.number}", contract_words(hand)]
    if report.rules and report.rules.game == HEARTS:
        way = direction(report.rules, hand.number)
        parts.append("no pass" if way == "hold" else f"pass {way}")
    parts.append("" if hand.dealer is None else f"dealer {hand.names[hand.dealer]}")
    return BULLET.join(filter(None, parts))


def line_comments(line: Line) -> list[str]:
    return [*line.comments, *(f"{_shown(item.value)}{text}" for item in line.items for text in item.comments)]


def _shown(value: object) -> str:
    return f"{value.shown}: " if hasattr(value, "shown") else ""


def count_after(hand: HandReport, last: Step, winner: Seat | None, count: Row) -> Row:
    """After a trick's last card: the points of each player in Hearts, the tricks of each side in Five Hundred."""
    if winner is None or hand.table is None:
        return count
    worth = hand.points_with(last) if hand.contract is None else 1
    return tuple(n + worth * (side == hand.table.seating.side(winner)) for side, n in enumerate(count))


def running_counts(report: Report, hand: HandReport) -> list[Row]:
    counts = [(0,) * report.seating.sides]
    for trick in hand.tricks:
        counts.append(count_after(hand, trick.steps[-1], trick.winner, counts[-1]))
    return counts[1:]


def before_play(hand: HandReport) -> list[tuple[str, str]]:
    """The passes, or the auction and the kitty, each with a heading."""
    told = [(f"{hand.name(giver)} → {hand.name(taker)}", cards_of(line)) for giver, taker, line in hand.passes]
    calls = ", ".join(f"{hand.names[seat]} {item.value.shown}{item.mark}" for seat, item in hand.calls)
    discard, joker = hand.record.first("Discard"), hand.record.first("Joker")
    more = {
        "Auction": calls,
        "Kitty": " ".join(face.shown for face in hand.kitty.faces) if hand.kitty and hand.kitty.known else "",
        "Discard": cards_of(discard) if discard and hand.replayed else "",
        "Joker": f"named for {SUIT_NAMES[joker.value]}" if joker else "",
    }
    return told + [(name, words) for name, words in more.items() if words]


def cards_of(line: Line) -> str:
    return " ".join(item.value.shown + item.mark for item in line.items)


def events(hand: HandReport, trick: Trick) -> list[str]:
    play = trick.steps[0].position.play
    cards = trick.cards
    if isinstance(play, HeartsPlay):
        first = trick.steps[0].position
        kitty = hand.kitty.known if hand.kitty and first.number == 1 and points(hand.kitty.known) else 0
        happened = {
            "hearts broken": cards & play.breaking and not first.gone & play.breaking,
            "Q♠ falls": cards & QUEEN,
            "J♦ falls": cards & JACK and play.rules["jack"],
            f"with {show(kitty)} from the kitty": kitty,
        }
        return [words for words, did in happened.items() if did]
    assert isinstance(play, FiveHundredPlay)
    told = [words for step in trick.steps if (words := _card_event(hand, play, trick, step))]
    if play.contract.avoids_tricks and trick.winner is not None and trick.winner == play.contract.declarer:
        told.append(f"{hand.name(trick.winner)} takes a trick")
    return told


def _card_event(hand: HandReport, play: FiveHundredPlay, trick: Trick, step: Step) -> str | None:
    position, card = step.position, step.face.cards
    if card == JOKER and play.free_joker:
        return "the joker loses" if trick.winner not in (None, position.turn) else "the joker"
    honour = dict(zip(play.tops, ("the joker", "right bower", "left bower"), strict=False)).get(card)
    if position.led not in (0, play.trumps) and not card & ~play.trumps:
        over = _ruffed(position) and trick.winner == position.turn
        return f"{hand.name(position.turn)} {'overruffs' if over else 'ruffs'}" + (f", {honour}" if honour else "")
    return honour


def _ruffed(position: Position) -> bool:
    return any(not face.cards & ~position.play.trumps for face in position.trick)


def score_words(report: Report, hand: HandReport) -> list[str]:
    """How the score was reached, a sentence at a time."""
    if hand.score is None:
        return ["This hand is not scored." if hand.replayed else "This hand could not be replayed."]
    told = []
    if claim := hand.record.first("Claim"):
        what = "the rest" if claim.value == "rest" else f"{claim.value} of the rest"
        told.append(f"{hand.name(hand.claimer)} claimed {what}.")
    if hand.basis in ("cards", "count") and hand.tally:
        told += (
            _hearts_words(hand, hand.tally) if isinstance(hand.tally, HeartsTally) else _words(report, hand, hand.tally)
        )
        if hand.tally.revokers and hand.tally.rules["revoke"] != "none":
            who = listed(hand.side_name(side) for side in hand.tally.revokers)
            told.append(f"{who} revoked, so revoke={hand.tally.rules['revoke']} decides the score.")
    for side, penalty in enumerate(hand.penalties if hand.basis != "ruling" else ()):
        if penalty:
            kind = "Penalty" if (penalty > 0) == (report.game.kind == HEARTS) else "Award"
            told.append(f"{kind} for {hand.side_name(side)}: {penalty:+}.")
    # A plain hand of Five Hundred has had its scores told already.
    if not (isinstance(hand.tally, FiveHundredTally) and told and hand.basis != "ruling" and _plain(hand)):
        told.append(score_line(hand, hand.score))
    if not hand.counted:
        told.append("The game was already over, so it does not count.")
    return told


def _plain(hand: HandReport) -> bool:
    return hand.basis != "written" and not any(hand.penalties) and not (hand.tally and hand.tally.revokers)


def score_line(hand: HandReport, score: Row) -> str:
    source = {"ruling": "By the director's ruling", "written": "As written"}.get(hand.basis or "", "Score")
    return f"{source}: {', '.join(f'{hand.side_name(side)} {points}' for side, points in enumerate(score))}."


def _hearts_words(hand: HandReport, tally: HeartsTally) -> list[str]:
    outcome, score = next(scored(tally))
    told = []
    if outcome.shooter is not None:
        choice = "26 off" if score[outcome.shooter] < min(0, tally.rules["jack"]) else "26 to each of the others"
        told.append(f"{hand.names[outcome.shooter]} shot the moon{'' if tally.revokers else f': {choice}'}.")
    elif not tally.revokers:
        queens = [seat for seat in tally.queen if outcome.points[seat] >= 13]
        for seat, taken in enumerate(outcome.points):
            queen = queens == [seat]
            parts = ["Q♠"] * queen + [counted(taken - 13 * queen, "heart")] * (taken > 13 * queen)
            if taken:
                told.append(f"{hand.names[seat]} took {taken if len(queens) > 1 else listed(parts)}.")
        told += (f"{hand.names[seat]} took no trick: {tally.rules['no-tricks']}." for seat in outcome.trickless)
    if outcome.jack is not None:
        told.append(f"{hand.names[outcome.jack]} took J♦: {tally.rules['jack']}.")
    return told


def _words(report: Report, hand: HandReport, tally: FiveHundredTally) -> list[str]:
    outcomes = list(tally.outcomes())
    outcome = outcomes[0]
    bid, side, _ = outcome.contract
    table = five_hundred.score(outcome, tally.rules, tally.totals)
    told = []
    if bid is None or side is None:
        told.append("All passed" + (", and the hand was played without trumps." if any(outcome.tricks) else "."))
    elif sum(outcome.tricks) < 10 and not outcome.own:
        return ["The hand was not played out."]
    else:
        count = f" with {counted(outcome.declared or 0, 'trick')}" if len({o.declared for o in outcomes}) == 1 else ""
        slam = ", a slam" if table[side] > five_hundred.value(bid, tally.rules) else ""
        told.append(
            f"{hand.side_name(side)} {'made' if outcome.made else 'lost'} {bid.shown}{count}{slam}: {table[side]}."
        )
    for other, tricks in enumerate(outcome.tricks):
        if other != side and (table[other] or tricks) and len({o.tricks for o in outcomes}) == 1:
            due = table[other] == five_hundred.A_TRICK * tricks
            why = (
                ""
                if due
                else f" (misere-defence={tally.rules['misere-defence']})"
                if outcome.contract.avoids_tricks
                else " (defence-cap)"
            )
            told.append(f"{hand.side_name(other)} took {counted(tricks, 'trick')}: {table[other]}{why}.")
    return told


def result_words(report: Report) -> str:
    if report.winners:
        verb = "share the win" if len(report.progress.winners) > 1 else "win" if len(report.winners) > 1 else "wins"
        winners = listed(report.side_names[side] for side in report.progress.winners)
        doubt = (
            " That rests on a written total, since not every hand is scored."
            if any(h.score is None and h.counted for h in report.hands)
            else ""
        )
        return f"{winners} {verb}, at {row(report.best_totals)}.{doubt}"
    if report.progress.undecided and any(hand.score is None for hand in report.hands):
        return "There is no result, since not every hand is scored."
    if report.progress.undecided:
        return "The result hangs on who declared the last hand, which the record does not show."
    return "The game is not over."
