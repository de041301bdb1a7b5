"""A game in words: its titles, and what happened in each trick. Every view tells it the same way."""

from collections.abc import Sequence

from tricklog.engine.holding import Holding
from tricklog.engine.seating import Row
from tricklog.record.cards import JOKER, RANKS, SUIT_NAMES, SUITS, SYMBOLS, Face, printed_suit
from tricklog.record.findings import Finding
from tricklog.record.keywords import HAND_LINES, preset_named
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.record.words import listed
from tricklog.replaying.cards.steps import Step
from tricklog.replaying.choices import Choice, Made, choices
from tricklog.replaying.report import HandReport, Report
from tricklog.views.words.games import words_of

BULLET = " · "
OPEN_CARDS = (
    "This is hindsight. The solver sees all the cards, as no player could: a card that it faults may have been a "
    "sensible choice."
)


def game_title(report: Report) -> str:
    tags = report.game.tags
    parts = [f"{name} {tags[name]}" for name in ("Round", "Table") if tags.get(name)]
    occasion = [tags[name] for name in ("Event", "Site", "Date") if tags.get(name)]
    return BULLET.join([report.game.title or "Unreadable game", *occasion, *parts])


def game_label(report: Report, number: int) -> str:
    tags = report.game.tags
    return ", ".join(f"{name} {tags[name]}" for name in ("Round", "Table") if tags.get(name)) or f"Game {number}"


def sides(report: Report) -> str:
    return (" v " if report.seating.sides < report.seating.players else ", ").join(report.side_names)


def line_up(report: Report) -> str:
    game, rules = report.game.first("Game"), report.game.first("Rules")
    named = filter(None, (preset_named(game.text) if game else "", rules.text if rules else ""))
    return sides(report) + BULLET + (", ".join(named) or "standard rules")


def hand_title(hand: HandReport) -> str:
    dealer = "" if hand.dealer is None else f"dealer {hand.names[hand.dealer]}"
    return BULLET.join(filter(None, [f"Hand {hand.number}", words_of(hand).title(hand), dealer]))


def contract_words(hand: HandReport) -> str:
    return words_of(hand).title(hand) if hand.declared else ""


def line_comments(line: Line) -> list[str]:
    items = () if line.keyword == "Solution" else line.items
    return [*line.comments, *(f"{_shown(item.value)}{text}" for item in items for text in item.comments)]


def _shown(value: object) -> str:
    return f"{value.shown}: " if hasattr(value, "shown") else ""


def comments(hand: HandReport, on_items: bool = True) -> list[tuple[Line | None, str]]:
    """Each comment with the line that it is about, but for those on the cards of a replayed trick."""
    found: list[tuple[Line | None, str]] = []
    waiting: list[str] = []
    for line in hand.record.lines:
        if line.keyword in HAND_LINES:
            own = line.comments if not on_items or (line.keyword == "Trick" and hand.tricks) else line_comments(line)
            found += [(line, text) for text in (*waiting, *own)]
            waiting = []
        else:
            waiting += line.comments
    return found + [(None, text) for text in waiting]


def findings_at(hand: HandReport, step: Step) -> list[Finding]:
    return [found for found in hand.findings if found.ply == step.ref.ply and not step.ref.variation]


def other_findings(hand: HandReport) -> tuple[list[Finding], list[Finding]]:
    """Those that are told before the play, and those told after it."""
    cards, first_line = len(hand.steps), hand.tricks[0].line.at.line if hand.tricks else 0
    before = [found for found in hand.findings if found.ply is None and found.line < first_line]
    return before, [found for found in hand.findings if found not in before and found.ply not in range(cards)]


def count_after(hand: HandReport, last: Step, winner: Seat | None, count: Row = ()) -> Row:
    """Each side's running count, after a trick's last card."""
    seating = hand.rules.seating
    side = None if winner is None else seating.side(winner)
    return tuple(n + hand.worth(last) if own == side else n for own, n in enumerate(count or first_count(hand)))


def first_count(hand: HandReport) -> Row:
    return (hand.won_before if hand.rules.has_contracts else ()) or (0,) * hand.rules.seating.sides


def running_counts(hand: HandReport) -> list[Row]:
    counts: list[Row] = [()]
    for trick in hand.tricks:
        counts.append(count_after(hand, trick.steps[-1], trick.winner, counts[-1]))
    return counts[1:]


def opening_holdings(hand: HandReport) -> tuple[str, tuple[Holding, ...]]:
    """The holdings to show at the top of a hand, with what to call them."""
    if hand.record.first("Deal") and any(holding.known for holding in hand.dealt):
        return "The deal", hand.dealt
    if hand.start and hand.opening and (hand.record.first("Held") or (hand.tricks and hand.opening.open)):
        return f"Held at trick {hand.start.number}", hand.start.holdings
    return "", ()


def by_suit(holding: Holding) -> list[str]:
    """One line for each suit, and one more for the joker and the cards of unknown suit."""
    faces = holding.faces
    hidden = sum(printed_suit(face.cards) is None and face != Face(JOKER) for face in faces)
    lines = []
    for suit in SUITS:
        ranks = [str(face)[:-1] for face in faces if printed_suit(face.cards) == suit]
        ranks.sort(key=lambda rank: -RANKS.index(rank) if rank in RANKS else 1)
        # A dash says that there are none, which is not known while any card is hidden.
        if ranks or not hidden:
            lines.append(f"{SYMBOLS[suit]} {' '.join(ranks) or '–'}")
    others = " ".join(
        filter(None, ["Joker" if holding.known & JOKER else "", f"({hidden} not known)" if hidden else ""])
    )
    return [*lines, others] if others else lines


def before_play(hand: HandReport) -> list[tuple[str, str]]:
    """The passes, or the auction and the kitty, each with a heading."""
    told = [(f"{hand.name(giver)} → {hand.name(taker)}", cards_of(line)) for giver, taker, line in hand.passes]
    calls = ", ".join(f"{hand.names[seat]} {item.shown}" for seat, item in hand.auction)
    discard, joker = hand.record.first("Discard"), hand.record.first("Joker")
    more = {
        "Auction": calls,
        "Kitty": " ".join(face.shown for face in hand.kitty.faces) if hand.kitty.known else "",
        "Discard": cards_of(discard) if discard and hand.state else "",
        "Call": _call(hand),
        "Joker": f"named for {SUIT_NAMES[joker.word]}" if joker else "",
        "Won": ", ".join(f"{hand.side_name(side)} {count}" for side, count in enumerate(hand.won_before)),
    }
    return told + [(name, words) for name, words in more.items() if words]


def _call(hand: HandReport) -> str:
    call = hand.state.call if hand.state else None
    if call is None:
        return ""
    return Face(call.card).shown if call.card else "none: plays alone" if call.seat is None else hand.name(call.seat)


def cards_of(line: Line) -> str:
    return " ".join(item.shown for item in line.items)


def line_words(hand: HandReport, steps: Sequence[Step]) -> str:
    """A run of play: Bob 7♠, Cy K♥ / Cy 4♦."""
    words = ""
    for step in steps:
        words += "" if not words else ", " if step.position.trick else " / "
        words += f"{hand.name(step.position.turn)} {step.face.shown}{step.item.mark}"
        words += "".join(f" ({comment})" for comment in step.item.comments)
    return words


def chosen_words(choice: Choice) -> str:
    return " ".join(item.shown for item in choice.items)


def made_words(hand: HandReport, choice: Choice, made: Made) -> str:
    """A variation on a call, a pass or a discard."""
    is_a_call = choice.line.keyword == "Bids"
    words = (
        (f"{hand.name(seat)} " if is_a_call else "")
        + item.shown
        + "".join(f" ({comment})" for comment in item.comments)
        for seat, item in made
    )
    return f"Instead of {chosen_words(choice)}: {(', ' if is_a_call else ' ').join(words)}"


def other_choices(hand: HandReport) -> list[str]:
    return [made_words(hand, own, made) for own in choices(hand) for _, _, made, _ in own.variations() if made]


def solution_words(hand: HandReport) -> list[str]:
    return [f"Solution: {line_words(hand, steps)}" for _, steps, _ in hand.solutions if steps]


def how_it_came_out(hand: HandReport, last: Step, count: Row) -> str:
    """At the end of a variation."""
    unit, contract = words_of(hand).counting, hand.declared
    counts = listed(f"{hand.side_name(side)} {number}" for side, number in enumerate(count or first_count(hand)))
    is_whole = (hand.start is not None and hand.start.number == 1) or first_count(hand) == hand.won_before
    end, span = "The hand ends" if last.after.over else "This line stops here", "" if is_whole else " in this ending"
    told = f"{end}. {unit.title()}s{span}: {counts}."
    if not (
        is_whole
        and count
        and contract
        and contract.bid
        and contract.bid.tricks
        and hand.state
        and contract.declarer is not None
    ):
        return told
    took = sum(count[side] for side in {*map(hand.rules.seating.side, hand.state.team(contract.declarer))})
    is_lost = took + hand.rules.hand_size - sum(count) < contract.bid.tricks
    return told + (
        f" {contract.bid.shown} is {'lost' if is_lost else 'made'}." if is_lost or took >= contract.bid.tricks else ""
    )
