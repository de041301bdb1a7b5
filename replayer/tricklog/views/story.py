"""A game in words: its titles, and what happened in each trick. Every view tells it the same way."""

from tricklog.engine.five_hundred.play import FiveHundredPlay
from tricklog.engine.hearts.options import JACK, QUEEN
from tricklog.engine.hearts.play import HeartsPlay, direction
from tricklog.engine.hearts.score import points
from tricklog.engine.play import Position
from tricklog.engine.seating import Row
from tricklog.record.cards import JOKER, SUIT_NAMES, show
from tricklog.record.keywords import HEARTS
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replay.report import HandReport, Report, Step, Trick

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
