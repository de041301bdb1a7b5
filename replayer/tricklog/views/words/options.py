"""Each option as a sentence for players. One with {} in it takes any other value."""

from tricklog.engine.rules import Rules
from tricklog.record.calls import Call
from tricklog.record.cards import show
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS

_HANDS = {"off": "There is no set number of hands.", "": "The game ends after hand {} at the latest."}
SENTENCES = {
    HEARTS: {
        "passing": {"none": "No cards are passed.", "": "Before play each player passes three cards: {}."},
        "remove": {"none": "The whole pack is used.", "": "The pack is used without {}."},
        "first-lead": {
            "lowest-club": "Whoever holds the lowest club leads it to the first trick.",
            "left-of-dealer": "The player on the dealer's left leads to the first trick.",
        },
        "first-trick-points": {
            "off": "No card that costs points may go on the first trick, unless the player has no other.",
            "on": "Cards that cost points may go on the first trick.",
        },
        "break-hearts": {
            "heart": "A heart may not be led until one has been played, unless the leader has nothing else.",
            "queen": "A heart may not be led until a heart or Q♠ has been played, unless the leader has nothing else.",
            "off": "A heart may be led at any time.",
        },
        "queen-lead": {
            "forced": "A leader who has only Q♠ and hearts that may not yet be led must lead Q♠.",
            "choice": "A leader who has only Q♠ and hearts may lead either.",
        },
        "queen-rule": {
            "warn": "It is good manners to play Q♠ at the first chance at which it cannot win the trick.",
            "required": "Q♠ must be played at the first chance at which it cannot win the trick.",
            "off": "Nobody has to play Q♠ at the first safe chance.",
        },
        "moon": {
            "add": "A player who takes every heart and Q♠ has shot the moon, and the others score 26 each.",
            "subtract": "A player who takes every heart and Q♠ has shot the moon, and has 26 taken off.",
            "choice": "A player who takes every heart and Q♠ has shot the moon, and chooses between 26 off and 26 to "
            "each of the others.",
            "auto": "A player who takes every heart and Q♠ has shot the moon. The others score 26 each, unless that "
            "would end the game without a win for the shooter, who then has 26 taken off.",
        },
        "jack": {"0": "J♦ counts for nothing.", "": "Whoever takes J♦ scores {}."},
        "no-tricks": {
            "0": "There is no bonus for taking no trick.",
            "": "A player who takes no trick scores {}, except in a moon.",
        },
        "target": {
            "off": "No total ends the game, and the lowest total wins.",
            "": "The game ends when a player reaches {}, and the lowest total wins.",
        },
        "hands": _HANDS,
        "tie": {
            "shared": "Players who are level on the lowest total share the win.",
            "play-on": "If players are level on the lowest total, play goes on until one is lowest alone.",
        },
        "revoke": {
            "charge": "A player who reneges scores all 26 for the hand, and nobody else is charged any.",
            "none": "A renege does not change the score.",
        },
    },
    FIVE_HUNDRED: {
        "deck": {
            "33": "The pack has 33 cards: ace down to 7, and the joker.",
            "43": "The pack has 43 cards: ace down to the red 4s and the black 5s, and the joker.",
            "45": "The pack has 45 cards: ace down to 4, and the joker. The kitty has five.",
            "63": "The pack has 63 cards, with the 11s, the 12s, the red 13s and the joker.",
        },
        "teams": {
            "pairs": "Partners sit opposite each other.",
            "threes": "Six players play as two sides of three, seated alternately.",
        },
        "kitty": {
            "exchange": "The winner of the bidding takes the kitty, and discards as many cards.",
            "shown": "The kitty is turned up for all to see, and nobody takes it.",
        },
        "bidding": {
            "open": "A player who has passed may bid again.",
            "pass-final": "A player who has passed is out of the bidding.",
            "once": "Each player has one call.",
        },
        "raise": {
            "off": "The last bid may not be raised once the others have passed.",
            "on": "The winner of the bidding may raise their own bid once.",
        },
        "all-pass": {
            "redeal": "If all pass, nobody scores and the deal moves on.",
            "no-trumps": "If all pass, the hand is played without trumps for 10 a trick.",
        },
        "misere": {
            "on": "Misère may be bid at any time.",
            "after-seven": "Closed misère may be bid only straight over a bid of seven.",
            "off": "Misère may not be bid.",
        },
        "misere-over": {"": "Misère ranks just above {}."},
        "open-misere-over": {"": "Open misère ranks just above {}."},
        "nullo": {"off": "There is no nullo with trumps.", "on": "Nullo may be bid: to take no trick, with trumps."},
        "misere-value": {"": "Misère is worth {}."},
        "open-misere-value": {"": "Open misère is worth {}."},
        "nullo-value": {"": "Nullo is worth {}."},
        "misere-defence": {
            "own": "The defenders of a misère score 10 for each of their own tricks.",
            "forced": "The defenders of a misère score 10 for each trick that the bidder takes.",
            "none": "The defenders of a misère score nothing.",
        },
        "joker": {
            "objection": "Without trumps the joker may be played at any time, but it loses if its holder still has a "
            "card of the suit that it is played for.",
            "any-time": "Without trumps the joker may be played at any time, and wins.",
            "void": "Without trumps the joker may be played only by a player who cannot follow suit, and wins.",
            "australian": "Without trumps the joker may be played only by a player who cannot follow suit, and in a "
            "misère it then must be. It may not be led for a suit led before. "
            "The bidder may name its suit before play.",
        },
        "slam": {
            "on": "Taking all ten tricks scores 250 if the bid was worth less.",
            "off": "Taking all ten tricks scores only the bid.",
        },
        "defence-cap": {
            "off": "There is no limit to what defenders can score.",
            "": "Defenders' tricks cannot take their total above {}.",
        },
        "win": {
            "any": "A side can win on defenders' tricks.",
            "contract": "A side can win only by making its own bid.",
        },
        "target": {"off": "No total ends the game, and the highest total wins.", "": "The game is won at {}."},
        "back-door": {
            "lose": "A side that falls to minus the winning total loses the game.",
            "eliminate": "A side that falls to minus the winning total may no longer bid or win.",
            "off": "A side plays on, however far below nought it falls.",
        },
        "hands": _HANDS,
        "revoke": {
            "equity": "A side that reneges scores nothing for the hand, even if it is found out afterwards, and loses "
            "its bid if correct play would have beaten it. The others score what correct play would have given them.",
            "forfeit": "Bidders who renege lose their bid. Defenders who renege score nothing, and the bid is made.",
            "none": "A renege does not change the score.",
        },
    },
}
# Options that say nothing at a table where another is off.
_NEEDS = {
    "misere-over": "misere", "open-misere-over": "misere", "misere-value": "misere", "open-misere-value": "misere",
    "nullo-value": "nullo", "back-door": "target", "win": "target", "queen-lead": "break-hearts",
}  # fmt: skip
_WAYS = {"left": "to the left", "right": "to the right", "across": "across", "hold": "no pass"}


def sentence(rules: Rules, name: str) -> str:
    forms, value = SENTENCES[rules.game][name], rules[name]
    if name == "passing":
        ways = ", then ".join(_WAYS[way] for way in value)
        value = f"{ways}, hand by hand" if len(value) > 1 else ways
    value = show(value) if name == "remove" else value.shown if isinstance(value, Call) else value
    return forms.get(rules.written[name]) or forms[""].format(value)


def setting(rules: Rules, text: str) -> str:
    """One option set otherwise, as in moon=subtract, in words that follow "the table plays that"."""
    sentences = sentence(rules.but(text), text.partition("=")[0])[:-1].split(". ")
    return "; ".join(own if own[1] in "♠♥♦♣" else own[0].lower() + own[1:] for own in sentences)


def in_force(rules: Rules) -> list[str]:
    names = (name for name in rules if name != "teams" or rules.seating.sides < rules.players)
    return [name for name in names if rules.written.get(_NEEDS.get(name, "")) != "off"]


def house_rules(rules: Rules) -> list[str]:
    """The options that are not as in the standard game."""
    standard = rules.but("standard")
    return [name for name in in_force(rules) if rules[name] != standard[name]]
