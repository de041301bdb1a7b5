"""Each option as a sentence for players. The one under "" takes any other value, which fills its {}."""

from tricklog.engine.hearts.score import moon_value
from tricklog.engine.rules import Rules
from tricklog.record.calls import Call
from tricklog.record.cards import show
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS
from tricklog.record.words import listed

_HANDS = {"off": "There is no set number of hands.", "": "The game ends after hand {} at the latest."}
_CALLS = "After the discard the bidder plays alone, or calls a card whose holder is their secret partner for the hand."
_MISERE = "Misère is a bid to take no trick, playing alone and without trumps. "
SENTENCES = {
    HEARTS: {
        "passing": {"none": "No cards are passed.", "": "Before play each player passes {all_passed}: {}."},
        "pass-cards": {"": "A pass to one player is of {passed}."},
        "pass-spades": {"on": "Any card may be passed.", "off": "A♠, K♠ and Q♠ may not be passed."},
        "teams": {
            "off": "Each player scores alone.",
            "pairs": "Partners sit opposite each other and pool the cards that they take, for a moon too.",
        },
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
        "early-queen": {
            "on": "Q♠ may be led before hearts are broken.",
            "off": "Q♠ may not be led before hearts are broken, unless the leader has nothing but it and hearts.",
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
        "hearts": {
            "one": "Each heart counts 1 against whoever takes it.",
            "spot": "Each heart counts its rank against whoever takes it: the jack 11, queen 12, king 13 and ace 14.",
        },
        "queen": {"0": "Q♠ counts for nothing.", "": "Q♠ counts {}."},
        "king": {"0": "K♠ counts for nothing.", "": "K♠ counts {}."},
        "ace": {"0": "A♠ counts for nothing.", "": "A♠ counts {}."},
        "moon": {
            "add": "A {side} who takes {cards} has shot the moon, and the others score {moon}{each}.",
            "subtract": "A {side} who takes {cards} has shot the moon, and has {moon} taken off.",
            "choice": "A {side} who takes {cards} has shot the moon, and chooses between {moon} off and {moon} to "
            "each of the others.",
            "auto": "A {side} who takes {cards} has shot the moon. The others score {moon}{each}, unless that "
            "would end the game without a win for the shooter, who then has {moon} taken off.",
            "off": "There is no moon: a {side} who takes {cards} scores all {whole}.",
        },
        "moon-value": {"all": "A moon is worth the sum of its cards, which is {whole}.", "": "A moon is worth {}."},
        "sun": {
            "off": "Taking every trick is worth no more than a moon.",
            "on": "Taking every trick doubles the moon.",
        },
        "jack": {"0": "J♦ counts for nothing.", "": "Whoever takes J♦ scores {}."},
        "no-tricks": {
            "0": "There is no bonus for taking no trick.",
            "": "A {side} who takes no trick scores {}, except in a moon.",
        },
        "target": {
            "off": "No total ends the game, and the lowest total wins.",
            "": "The game ends when a {side} reaches {}, and the lowest total wins.",
        },
        "exact": {
            "off": "A total of exactly {target} ends the game, as a higher one does.",
            "half": "A total of exactly {target} drops to {half}, and play goes on.",
            "zero": "A total of exactly {target} drops to nought, and play goes on.",
            "wins": "A total of exactly {target} wins the game.",
        },
        "hands": _HANDS,
        "tie": {
            "shared": "Players who are level on the lowest total share the win.",
            "play-on": "If players are level on the lowest total, play goes on until one is lowest alone.",
        },
        "revoke": {
            "charge": "A {side} who reneges scores all {whole} for the hand, and nobody else is charged any.",
            "none": "A renege does not change the score.",
        },
    },
    FIVE_HUNDRED: {
        "deck": {
            "33": "The pack has 33 cards: ace down to 7, and the joker.",
            "43": "The pack has 43 cards: ace down to the red 4s and the black 5s, and the joker.",
            "45": "The pack has 45 cards: ace down to 4, and the joker. The kitty has five.",
            "53": "The pack has 53 cards: the usual 52, and the joker.",
            "63": "The pack has 63 cards, with the 11s, the 12s, the red 13s and the joker.",
        },
        "teams": {
            "pairs": "Partners sit opposite each other.",
            "threes": "Six players play as two sides of three, seated alternately.",
        },
        "call": {
            "no-bower": _CALLS + " The joker and the bowers may not be called.",
            "no-trump": _CALLS + " The joker and trumps may not be called.",
            "any": _CALLS + " The joker may not be called.",
            "player": "After the discard the bidder plays alone, or names a partner for the hand.",
        },
        "share": {
            "half": "The bidder and the partner each have half of the bidders' score.",
            "full": "The bidder and the partner each have the whole of the bidders' score.",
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
        "inkle": {
            "off": "A bid of six can be the contract.",
            "on": "A bid of six is only a signal, and only the first two callers may make it. If nobody bids higher, "
            "nobody scores and the same dealer deals again.",
        },
        "all-pass": {
            "redeal": "If all pass, nobody scores and {next_deal}.",
            "no-trumps": "If all pass, the hand is played without trumps for 10 a trick.",
        },
        "misere": {
            "on": _MISERE + "It may be bid at any time.",
            "after-seven": _MISERE + "Closed misère may be bid only straight over a bid of seven.",
            "any-seven": _MISERE + "Closed misère may be bid only once someone has bid seven or more.",
            "off": "Misère may not be bid.",
        },
        "open-misere": {
            "on": "Open misère may be bid. The bidder's cards lie face up after the first trick.",
            "after-eight": "Open misère may be bid only once someone has bid eight or more.",
            "off": "Open misère may not be bid.",
        },
        "misere-over": {"": "Misère ranks just above {}."},
        "open-misere-over": {"": "Open misère ranks just above {}."},
        "nullo": {"off": "There is no nullo with trumps.", "on": "Nullo may be bid: to take no trick, with trumps."},
        "misere-value": {"": "Misère is worth {}."},
        "open-misere-value": {"": "Open misère is worth {}."},
        "nullo-value": {"": "Nullo is worth {}."},
        "double-nullo": {
            "off": "There is no double nullo.",
            "": "A player whose partner has bid misère may bid double nullo, which is worth {} and ranks just above "
            "10♥. Both play, without trumps, and neither may take a trick.",
        },
        "trick-points": {
            "own": "Defenders score 10 a trick.",
            "shared": "Each defender scores 10 for every trick that any of the defenders takes.",
            "set": "Defenders score 10 a trick only if the bid is lost.",
            "off": "Defenders score nothing for their tricks.",
        },
        "lost-bid": {
            "minus": "A bid that is made scores its value, and one that is lost costs as much.",
            "opponents": "A bid that is made scores its value. One that is lost costs the bidders nothing, and each "
            "other side scores its value.",
        },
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
            "renounce": "Without trumps the joker may be played only by a player who cannot follow suit, and wins. It "
            "may not be led for a suit that its holder has failed to follow.",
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
            "contract-or-award": "A side can win only by making its own bid, or by points awarded to it.",
        },
        "both-out": {
            "declarer": "If several sides go out in one hand, the bidders win, or else the highest total.",
            "highest": "If several sides go out in one hand, the highest total wins.",
            "first": "If several sides go out in one hand, the bidders win, or else whoever got there at the earliest "
            "trick.",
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
        "revoke-award": {
            "0": "When the bidders renege, the others score for their tricks as usual.",
            "": "When the bidders renege, each other side scores {} in place of points for tricks.",
        },
    },
}
# Options that say nothing at a table where another is off.
_NEEDS = {
    "misere-over": "misere", "open-misere-over": "misere", "misere-value": "misere", "open-misere-value": "misere",
    "open-misere": "misere", "nullo-value": "nullo", "back-door": "target", "win": "target", "both-out": "target",
    "exact": "target", "queen-lead": "break-hearts", "early-queen": "break-hearts", "moon-value": "moon", "sun": "moon",
}  # fmt: skip
_WAYS = {
    "left": "to the left", "right": "to the right", "across": "across", "hold": "no pass",
    "second-left": "two seats to the left", "second-right": "two seats to the right",
    "scatter": "one to each other player",
}  # fmt: skip
_NUMBERS = {1: "one card", 2: "two cards", 3: "three cards", 4: "four cards"}


def sentence(rules: Rules, name: str) -> str:
    forms = SENTENCES[rules.game][name]
    form = forms.get(rules.written[name]) or forms[""]
    return form.format(_value_words(rules, name), **_terms(rules))


def _value_words(rules: Rules, name: str) -> object:
    if name == "passing":
        ways = ", then ".join(_WAYS[way] for way in rules.hearts.passing)
        return f"{ways}, hand by hand" if len(rules.hearts.passing) > 1 else ways
    if name == "remove":
        return show(rules.hearts.remove)
    value = rules.value_of(name)
    return value.shown if isinstance(value, Call) else value


def _terms(rules: Rules) -> dict[str, object]:
    """What one option's sentence takes from the others."""
    if rules.game == FIVE_HUNDRED:
        return {"next_deal": "the same dealer deals again" if rules.five_hundred.inkle == "on" else "the deal moves on"}
    in_pairs = rules.seating.sides < rules.players
    passed = _NUMBERS.get(rules.hearts.pass_cards, f"{rules.hearts.pass_cards} cards")
    return {
        "side": "pair" if in_pairs else "player",
        "each": "" if in_pairs else " each",
        "cards": listed(["every heart", *map(show, rules.hearts.spade_points)]),
        "whole": rules.points(rules.pack),
        "moon": moon_value(rules),
        "passed": passed,
        "all_passed": "cards" if "scatter" in rules.hearts.passing else passed,
        "target": rules.options.target,
        "half": (rules.options.target or 0) // 2,
    }


def way_of_passing(rules: Rules, way: str) -> str:
    if way == "hold":
        return "No passing"
    if way == "scatter":
        return f"Pass {_WAYS[way]}"
    return f"Pass {_terms(rules)['passed']} {_WAYS[way]}"


def changed_by(text: str) -> list[str]:
    """The option that a setting names. A preset has too many to read out."""
    return [text.partition("=")[0]] if "=" in text else []


def setting(rules: Rules, text: str) -> str:
    """An option set otherwise, as in moon=subtract, or a preset, in words that follow "the table plays"."""
    if "=" not in text:
        return f"the {text.replace('-', ' ').title()} rules"
    name, _, _ = text.partition("=")
    return "that " + "; ".join(map(_as_clause, statements(rules.but(text), name)))


def statements(rules: Rules, name: str) -> list[str]:
    """An option's wording cut at its full stops, which are dropped."""
    return sentence(rules, name).removesuffix(".").split(". ")


def _as_clause(statement: str) -> str:
    begins_with_a_card = statement[1] in "♠♥♦♣"
    return statement if begins_with_a_card else statement[0].lower() + statement[1:]


def in_force(rules: Rules) -> list[str]:
    """The options that make a difference at this table."""
    applies = _five_hundred_options_apply(rules) if rules.has_contracts else _hearts_options_apply(rules)
    applies["teams"] = rules.seating.sides < rules.players
    names = [option.name for option in rules.declared if applies.get(option.name, True)]
    return [name for name in names if rules.written.get(_NEEDS.get(name, "")) != "off"]


def _five_hundred_options_apply(rules: Rules) -> dict[str, bool]:
    options = rules.five_hundred
    return {
        "call": rules.calls_a_partner,
        "share": rules.calls_a_partner,
        "misere-defence": options.misere != "off" or options.nullo == "on",
        "double-nullo": rules.players == 2 * rules.seating.sides,
        "revoke-award": options.revoke == "forfeit",
    }


def _hearts_options_apply(rules: Rules) -> dict[str, bool]:
    ways = set(rules.hearts.passing)
    return {
        "pass-cards": bool(ways - {"hold", "scatter"}) and ("scatter" in ways or rules.hearts.pass_cards != 3),
        "pass-spades": bool(ways - {"hold"}),
    }


def house_rules(rules: Rules) -> list[str]:
    """The options that are not as in the standard game."""
    standard = rules.but("standard")
    return [name for name in in_force(rules) if rules.value_of(name) != standard.value_of(name)]


def house_rule_sentences(rules: Rules) -> list[str]:
    return [sentence(rules, name) for name in house_rules(rules)]
