"""Two deals that one seat cannot tell apart. What a seat sees is read here from the rules, not from the package."""

import random
import re
from dataclasses import replace

import tricklog
from tests.games import NAMES
from tricklog.engine.games import begin_hand
from tricklog.engine.holding import Holding
from tricklog.record.cards import CARDS

CARD = re.compile(r"\b(?:Jk|(?:1[0-3]|[2-9JQKA])[SHDC])\b")
# These decide who leads and what is legal, so a deal that is to stay legal keeps them in place.
FIXED = re.compile(r"J.|QS|[23]C")
TABLES = [
    ("Hearts", 4, "", None), ("Hearts", 5, "remove=2D", None), ("Hearts", 3, "passing=none", None),
    ("Five Hundred", 4, "", "7H"), ("Five Hundred", 4, "", "open-misere"), ("Five Hundred", 4, "", "misere"),
    ("Five Hundred", 3, "kitty=shown", "6NT"), ("Five Hundred", 6, "australian", "6NT"),
    ("Five Hundred", 4, "all-pass=no-trumps", "pass"), ("Five Hundred", 5, "", "7H"),
    ("Hearts", 4, "passing=scatter", None),
]  # fmt: skip


def cards_in(text, head):
    return {card for line in re.findall(rf"(?m)^(?:{head}).*", text) for card in CARD.findall(line.partition(":")[2])}


def unseen(text, name, players):
    """The cards of a record that this player has not seen by its end. With no name, all that are not on the table."""
    seen = cards_in(text, rf"\d+\.|Deal {name}:|Pass {name} ")
    if text.count("\nPass ") == players * (players - 1 if "scatter" in text else 1):
        seen |= cards_in(text, rf"Pass \w+ > {name}:")
    if contract := re.search(r"Contract (\w+): (\S+)", text):
        if contract[1] == name or "kitty=shown" in text:
            seen |= cards_in(text, "Kitty")
        if contract[2] == "open-misere" and len(cards_in(text, r"1\.")) == players - 1:
            seen |= cards_in(text, f"Deal {contract[1]}:|Kitty") - cards_in(text, "Discard")
    return sorted(cards_in(text, "Deal |Kitty") - seen)


def rotation(cards, chance):
    cards = chance.sample(cards, len(cards))
    return dict(zip(cards, cards[1:] + cards[:1], strict=True))


def within_suits(cards, chance):
    suits = ([card for card in cards if card[-1] == suit and not FIXED.fullmatch(card)] for suit in "SHDC")
    return {old: new for suit in suits for old, new in rotation(suit, chance).items()}


def exchanged(text, swap):
    """The record with its cards exchanged. A bid such as 7H is no card."""

    def swapped(text):
        return CARD.sub(lambda card: swap.get(card[0], card[0]), text)

    lines = (
        re.sub("{.*?}", lambda comment: swapped(comment[0]), line)
        if line.startswith(("Bids", "Con", "Call"))
        else swapped(line)
        for line in text.split("\n")
    )
    return "\n".join(lines)


def gossip(text, name, secrets):
    """The record as an annotator and the solver leave it, with hidden cards named wherever they can be."""
    told = "{" + " ".join(secrets[:6]) + "}"
    lines = []
    for line in text.splitlines():
        if re.match(r"(\d+\.|Bids) ", line):
            head, items = line.split(": ")
            first, *rest = items.split()
            if not head.endswith(f" {name}"):
                remark = told
            elif CARD.fullmatch(first) and first != "Jk" and "." in head:
                remark = f"{{{first[:-1]}{'♠♥♦♣'['SHDC'.find(first[-1])]} costs 1 trick; better {told[1:]}"
            else:
                remark = ""
            variation = f"({secrets[0]})" if "." in head and secrets else ""
            line = " ".join([f"{head}:", first, remark, variation, *rest])
        elif line.startswith(("Hand", "Dealer", "Deal ", "Kitty")) or (
            line.startswith("Pass") and f"s {name} " not in line
        ):
            line += f" {told}"
        lines += [line, told] if line.startswith("Players") else [line]
    return "\n".join([*lines, told, ""])


def chosen(hand, bid, chance):
    actions = hand.legal_actions()
    return (bid if bid in actions else "pass") if hand.phase == "bid" else chance.choice(actions)


def moments(kind, players, rules, bid, seed=1):
    """A random hand after each of its actions, with the actions so far."""
    chance, actions = random.Random(seed), []
    hand = tricklog.deal(kind, NAMES[:players], rules, seed)
    while hand.turn:
        yield hand, actions
        actions = [*actions, chosen(hand, bid, chance)]
        hand = hand.after(actions[-1])


def dealt_again(kind, players, rules, actions, swap, seed=1):
    """The same hand in progress, had the exchanged cards been dealt."""

    def swapped(held):
        return Holding(sum(CARDS[swap.get(name, name)] for name, card in CARDS.items() if card & held.known))

    hand = tricklog.deal(kind, NAMES[:players], rules, seed)
    state = hand._state
    hand = replace(
        hand,
        _state=begin_hand(state.rules, 1, state.dealer, tuple(map(swapped, state.dealt)), swapped(state.kitty), ()),
    )
    for action in actions:
        hand = hand.after(action if hand.phase in ("bid", "call") else swap.get(action, action))
    return hand


def played_out(hand, bid, chance):
    while hand.turn:
        hand = hand.after(chosen(hand, bid, chance))
    return tricklog.dumps(hand.record())


def same_so_far(table, seats=NAMES):
    """Pairs of whole hands that look the same to a player for so many cards, and then go their own ways."""
    kind, players, rules, bid = table
    chance = random.Random(2)
    in_play = [moment for moment in moments(*table) if moment[0].phase == "play"]
    for cards in (0, players - 2, players - 1, players, 2 * players + 1):
        hand, actions = in_play[cards]
        for name in seats[:3]:
            secrets = unseen(tricklog.dumps(hand.record()), name, players)
            swap = within_suits(secrets, chance)
            other = dealt_again(kind, players, rules, actions, swap)
            one = gossip(played_out(hand, bid, chance), name, secrets)
            yield name, cards, one, gossip(played_out(other, bid, chance), name, [swap.get(c, c) for c in secrets])
