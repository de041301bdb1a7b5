"""Replay one hand."""

from tricklog.record.findings import CODES, Fault
from tricklog.record.lines import Hand
from tricklog.replay.best_play import check_claim, with_correction
from tricklog.replay.bidding import settle_contract
from tricklog.replay.dealing import holdings_at, read_passes
from tricklog.replay.header import tag_warnings
from tricklog.replay.impossible import CARD_LINES, Impossible
from tricklog.replay.report import HandReport, Table
from tricklog.replay.scene import Guess, Scene
from tricklog.replay.scoring import settle
from tricklog.replay.takings import tally_of
from tricklog.replay.tricks import play_through, trick_rules


def replay_hand(table: Table, record: Hand) -> HandReport:
    hand, guessed = _attempt(table, record, Guess())
    # A guess never causes a finding: of the ways to fill a gap, the one that fits best is taken.
    guess = Guess()
    if "first_caller" in guessed and _errors(hand):
        guesses = (Guess(seat) for seat in table.seating.seats)
        guess = min(guesses, key=lambda other: _errors(_attempt(table, record, other)[0]))
        hand, guessed = _attempt(table, record, guess)
    if "joker_loses" in guessed:
        wins, loses = (_attempt(table, record, guess._replace(joker_loses=way))[0] for way in (False, True))
        if _errors(wins) != _errors(loses):
            hand = min(wins, loses, key=_errors)
    return hand


def _errors(hand: HandReport) -> int:
    # A reading that cannot have happened stops at its first finding, so that one weighs more.
    weight = 1 if hand.replayed and not hand.unplaced_tricks else 100
    return weight * sum(finding.severity == "error" for finding in hand.findings)


def _attempt(table: Table, record: Hand, guess: Guess) -> tuple[HandReport, set[str]]:
    names = tuple(table.roster.names)
    hand = HandReport(record.number, record, names, table=table)
    guessed: set[str] = set()
    try:
        scene = Scene(table, hand, guess)
        guessed = scene.guessed
        _replay(scene)
    except Fault as fault:
        return HandReport(record.number, record, names, findings=[fault.finding]), guessed
    if "Tag" in scene.lines:
        hand.findings += tag_warnings(record.lines)
    if "Ruling" in scene.lines:
        hand.findings = [
            found._replace(severity="warning", help="the ruling settles it") if CODES[found.code].at_table else found
            for found in hand.findings
        ]
    return hand, guessed


def _replay(scene: Scene) -> None:
    hand = scene.hand
    hand.replayed = True
    hand.dealer = scene.table.dealer
    if line := scene.one("Dealer"):
        due, hand.dealer = hand.dealer, scene.named(line)
        if due not in (None, hand.dealer):
            message = f"{hand.name(hand.dealer)} dealt, but it was {hand.name(due)}'s deal"
            scene.report("wrong-dealer", message, line.span(0), hand.dealer)
    if scene.is_hearts:
        read_passes(scene)
    else:
        settle_contract(scene)
    _play(scene)
    tally = tally_of(scene)
    if hand.claimer is not None:
        check_claim(scene)
    settle(scene, with_correction(scene, tally) if tally.revokers else tally)
    if scene.all("Trick") and hand.end is None and not hand.findings:
        message = "these tricks are not checked, since the record does not say who declared what"
        scene.report("unfinished-hand", message, scene.all("Trick")[0].span(), help="add a line like Contract Ann: 8H")


def _play(scene: Scene) -> None:
    if not any(keyword in scene.lines for keyword in (*CARD_LINES, "Claim", "Joker")):
        return
    play = trick_rules(scene)
    try:
        if play:
            play_through(scene, play)
        elif not scene.all("Held"):
            holdings_at(scene, 1, ())
    except Impossible as fault:
        scene.hand.findings.append(fault.finding)
    if scene.hand.end is None:
        size = len(play.seats) if play else scene.seating.players
        lines = scene.all("Trick")
        scene.hand.unplaced_tricks = len(lines) - sum(len(line.faces) < size for line in lines[-1:])
