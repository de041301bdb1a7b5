"""A game as a table's phone shows it: the score so far in words, and what can be entered next."""

from typing import Any

from tricklog.audit.hands import audit_hand
from tricklog.audit.rulings import rulings
from tricklog.engine.hearts.hand import direction
from tricklog.record.words import listed, row
from tricklog.replay.report import HandReport, Report
from tricklog.replay.scores.totals import barred
from tricklog.replay.sight import is_open_to_all
from tricklog.table.draft import Draft, text_of
from tricklog.table.tapping.entries import next_hand
from tricklog.table.tapping.offers import offer
from tricklog.views.words import disputes, options, story
from tricklog.views.words.findings import aloud
from tricklog.views.words.scores import named, result_words, score_words


def table_data(draft: Draft, for_director: bool) -> dict[str, Any]:
    report, due = draft.report, next_hand(draft)
    rules = report.rules
    assert rules
    names = report.entries[-1].ledger.roster.names if report.entries else report.players
    losers = [name for seat, name in enumerate(names) if rules.seating.side(seat) not in report.progress.winners]
    return {
        "record": text_of(draft.rows),
        "totals": report.totals,
        "game": report.game.title,
        "players": names,
        "sides": [[names[seat] for seat in rules.seating.members(side)] for side in range(rules.seating.sides)],
        "rules": [options.sentence(rules, name) for name in options.house_rules(rules)],
        "hands": [_hand(report, hand, hand.number == due, for_director) for hand in report.hands],
        "misdealt": bool(report.entries) and report.entries[-1].hand is None,
        "over": report.progress.over,
        "stopped": bool(report.game.first("Final")),
        "result": result_words(report) if report.progress.over else None,
        "to_confirm": listed(losers or names, "or"),
        "wanted": due if due is None else _wanted(report, due, names),
        "offer": offer(rules),
    }


def _wanted(report: Report, number: int, names: tuple[str, ...]) -> dict[str, Any]:
    ledger, rules = report.entries[-1].ledger if report.entries else report.opening, report.rules
    assert ledger and rules
    in_play = report.hands[-1] if report.hands and report.hands[-1].number == number else None
    dealer = in_play.dealer if in_play else ledger.dealer
    return {
        "hand": number,
        "of": rules["hands"],
        "dealer": names[(number - 1) % len(names) if dealer is None else dealer],
        "name_dealer": not report.entries,
        "passing": None if rules.has_contracts else options.way_of_passing(rules, direction(rules, number)),
        "may_bid": [name for seat, name in enumerate(names) if seat not in barred(ledger)],
    }


def _hand(report: Report, hand: HandReport, in_play: bool, for_director: bool) -> dict[str, Any]:
    findings = [own for own in hand.findings if is_open_to_all(own) or not in_play]
    waits = any(own.code == "not-solved" for own in findings)
    errors = [aloud(own, hand) for own in findings if own.severity == "error" and hand.basis != "ruling"]
    is_open = hand.score is None and not in_play
    told = ["This hand is being played."] if in_play else score_words(hand)
    if is_open and hand.tally and hand.tally.revokers:
        told = [f"{listed(map(hand.side_name, hand.tally.revokers))} reneged, so the director must rule on the score."]
    data = {
        "number": hand.number,
        "title": story.contract_words(hand),
        "score": hand.score,
        "totals": hand.total,
        "words": [*told, *errors[:3], *(["The best play is still being worked out, or cannot be."] if waits else [])],
        "in_doubt": bool(errors or is_open or hand.basis == "interim" or hand.fails_a_claim),
        "ruled": hand.basis == "ruling",
    }
    return data | _dispute(report, hand) if for_director and (data["in_doubt"] or data["ruled"]) else data


def _dispute(report: Report, hand: HandReport) -> dict[str, Any]:
    own = audit_hand(hand)
    offered = [
        {
            "row": row(ruling.score),
            "score": named(hand, ruling.score),
            "reason": disputes.reason(hand, ruling),
            "then": result_words(ruling.after),
        }
        for ruling in rulings(report, own, again=True)
    ]
    told = disputes.story(own)
    return {"story": [f"{story.contract_words(hand)}.", *told] if told and hand.declared else told, "rulings": offered}
