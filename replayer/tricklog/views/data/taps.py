"""What a page asks next of someone who is tapping a hand in."""

from typing import Any

from tricklog.record.calls import CALLS
from tricklog.table.draft import Draft
from tricklog.table.tapping.taps import asked

_TITLES = {
    "Deal": "Which cards were dealt to {}?", "Held": "Which cards does {} hold?", "Kitty": "What was in the kitty?",
    "Pass": "Which cards did {} pass?", "Discard": "What was discarded?", "Bids": "What did {} call?",
    "Contract": "Who won the bidding, and with what?", "Call": "What was called for a partner?",
    "Joker": "Was the joker named for a suit?", "Trick": "What did {} play?", "Leader": "Who led?",
    "Dealer": "Who dealt?", "Jack": "Who took J♦?", "Partner": "Who was the partner?",
    "Moon": "Was the moon added to the others, or subtracted?",
}  # fmt: skip
_OTHERS = {"skip": "It is not known", "deal": "Enter the deal first", "bids": "Enter each bid", "none": "All passed"}


def asked_data(draft: Draft, hide_cards: bool = False) -> dict[str, Any] | None:
    now = asked(draft, hide_cards)
    if now is None or not now.groups:
        return None
    question, hand = now.question, draft.in_a_hand.report.hands[-1]
    table, are_calls = question.position, question.wants in ("Bids", "Contract")
    who = hand.name(table.turn) if table and question.wants == "Trick" else question.player
    to = f" To {question.to}." if question.to else ""
    trick = f" Trick {table.number}: {' '.join(face.shown for face in table.trick) or 'the lead'}." if table else ""
    return {
        "title": _TITLES[question.wants].format(who) + to,
        "so_far": f"Hand {hand.number}.{trick}",
        "groups": [
            [{"value": own, "label": CALLS[own].shown if are_calls and own in CALLS else None} for own in group]
            for group in now.groups
        ],
        "many": now.many,
        "others": [{"value": own, "label": _OTHERS[own]} for own in now.others],
    }
