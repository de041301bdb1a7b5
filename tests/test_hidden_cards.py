"""Each guard of a secret by itself, where dealing the hidden cards again would not notice that it had gone."""

import random

import pytest

import tricklog
from tests import secrets
from tests.games import NAMES
from tests.helpers import SAMPLE, replayed
from tricklog.engine.knowledge import seen_by
from tricklog.replaying.sight import seen_from
from tricklog.store.inputs import Reading
from tricklog.table.draft import Draft
from tricklog.table.tapping.taps import asked
from tricklog.views.page.steps import hands_data

ANN, BOB = 0, 1
BEGUN = SAMPLE.partition("4. Bob")[0]


def offered(text, hide_cards):
    return asked(Draft.of("a.tgn", Reading(), text.splitlines()), hide_cards).groups


def as_bob_saw_it(text):
    return tricklog.dumps(seen_from(replayed(text), BOB).game)


@pytest.mark.parametrize("table", [secrets.TABLES[0], secrets.TABLES[3]], ids=str)
def test_the_cards_offered_to_a_table_say_nothing_of_who_holds_them(table):
    chance, told_apart = random.Random(1), set()
    for hand, _ in list(secrets.moments(*table))[:18]:
        one = tricklog.dumps(hand.record())
        # The cards that have been passed or discarded stay where they are, and so do those that decide the lead.
        moved = secrets.cards_in(one, "Pass|Discard")
        hidden = [card for card in secrets.unseen(one, None, 4) if card not in moved]
        other = secrets.exchanged(one, secrets.within_suits(hidden, chance))
        assert offered(one, hide_cards=True) == offered(other, hide_cards=True)
        if offered(one, hide_cards=False) != offered(other, hide_cards=False):
            told_apart.add(hand.phase)
    assert told_apart >= {"play", "pass" if table[0] == "Hearts" else "discard"}


@pytest.mark.parametrize(("old", "new"), [
    ("Dee\n\nHand 1", "Dee\n{SECRET}\n\nHand 1"),
    ("Hand 1\n", "Hand 1\nMisdeal: a card was shown {SECRET}\nHand 1\n"),
    ("5S 7S\n", "5S 7S\nFinal: 0 0 {SECRET}\n"),
    ("Jk 5H 6H 7H", "Jk 5H 6H 7H # SECRET"),
    ("Dealer: Dee", "Dealer: Dee # SECRET"),
    ("Jk 5H", "Jk 5H (8H {SECRET})"),
    ("Jk 5H", "Jk 5H {5♥ costs 1 trick; better 8♥ SECRET}"),
    ("Jk 5H", "Jk 5H {SECRET [%solver]}"),
    ("8H pass", "8H pass {[%solver] SECRET}"),
    ("5S 7S\n", "5S 7S\nSolution KS 8S {SECRET} 10S\n"),
])  # fmt: skip
def test_a_seats_record_has_no_words_that_may_rest_on_hidden_cards(old, new):
    text = BEGUN.replace(old, new)
    assert "SECRET" in tricklog.dumps(replayed(text).game) and "SECRET" not in as_bob_saw_it(text)


def test_a_seats_record_has_neither_the_solvers_mark_nor_the_rest_of_a_solution():
    assert "Jk 5H 6H" in as_bob_saw_it(BEGUN.replace("Jk 5H", "Jk 5H? {5♥ costs 1 trick; better 8♥.}"))
    assert "Solution KS\n" in as_bob_saw_it(BEGUN + "Solution KS 8S 10S\n")


def test_a_seats_record_does_not_quote_a_line_that_cannot_be_read():
    [finding] = seen_from(replayed(BEGUN.replace("Discard: 6S 8D 5C", "Discard: 6S 8D 5CC")), BOB).findings
    assert "8D" not in repr(finding)


def test_a_revoke_is_not_told_before_the_cards_that_prove_it():
    # Dee throws 5♦ on the second trick, and shows a trump on the third.
    text = secrets.exchanged(BEGUN, {"QH": "QD", "QD": "QH"}).replace("5S 7S\n", "5S QH\n")
    [hand] = hands_data(seen_from(replayed(text), BOB))
    assert "error" not in str(hand["steps"][:-1]) and "error" in str(hand["closing"]) and hand["flags"] == []


def test_only_the_declarer_knows_the_kitty_and_the_discard():
    state = replayed(BEGUN).hands[0].state
    ann, bob = seen_by(state, ANN), seen_by(state, BOB)
    assert ann.kitty.known and ann.discard.known and (bob.kitty, bob.discard) == (None, None)


def test_a_pass_is_not_seen_until_all_have_passed():
    hand = tricklog.deal("Hearts", NAMES[:4], seed=1)
    while hand.turn == "Ann":
        hand = hand.after(hand.legal_actions()[0])
    assert hand._state.passes and seen_by(hand._state, BOB).passes == ()


def test_the_declarers_view_of_the_discard_has_no_card_that_the_others_play_later():
    [hand] = hands_data(seen_from(replayed(SAMPLE), ANN))
    assert hand["early"][-1]["held"][1:] == [" ".join(["xx"] * 10)] * 3
