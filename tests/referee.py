"""A second, plain reading of notation/rules.md. It shares no code with the engine, and works on strings."""

ORDER = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "J", "Q", "K", "A"]
PARTNER_SUIT = {"S": "C", "C": "S", "H": "D", "D": "H"}


def rank(card):
    return ORDER.index(card[:-1])


def hearts_points(cards):
    return sum(13 if card == "QS" else card[-1] == "H" for card in cards)


def hearts_legal(held, trick, earlier, options):
    first = not earlier
    cards = list(held)
    if trick:
        cards = [card for card in cards if card[-1] == trick[0][-1]] or cards
    elif first and options["first-lead"] == "lowest-club":
        return {min((card for card in held if card[-1] == "C"), key=rank)}
    if first and options["first-trick-points"] == "off":
        cards = [card for card in cards if not hearts_points([card])] or cards
    if trick:
        safe = trick[0][-1] != "S" or "AS" in trick or "KS" in trick
        return {"QS"} if options["queen-rule"] == "required" and safe and "QS" in cards else set(cards)
    rule = options["break-hearts"]
    broken = rule == "off" or any(card[-1] == "H" or (card == "QS" and rule == "queen") for card in earlier)
    others = [card for card in cards if card[-1] != "H"]
    free = broken or not others or (others == ["QS"] and options["queen-lead"] == "choice")
    return set(cards if free else others)


def hearts_winner(trick):
    return trick.index(max((card for card in trick if card[-1] == trick[0][-1]), key=rank))


def hearts_score(piles, tricks_taken, options, totals, choice):
    points = [hearts_points(pile) for pile in piles]
    jack = [int(options["jack"]) * ("JD" in pile) for pile in piles]
    if 26 not in points:
        return [p + j + int(options["no-tricks"]) * (not n) for p, j, n in zip(points, jack, tricks_taken, strict=True)]
    shooter = points.index(26)
    add = [j + (0 if seat == shooter else 26) for seat, j in enumerate(jack)]
    way = choice if options["moon"] == "choice" else options["moon"]
    if way == "auto":
        after = [total + score for total, score in zip(totals, add, strict=True)]
        ends = options["target"] != "off" and max(after) >= int(options["target"])
        alone = all(total > after[shooter] for seat, total in enumerate(after) if seat != shooter)
        way = "subtract" if ends and not alone else "add"
    return add if way == "add" else [j - 26 * (seat == shooter) for seat, j in enumerate(jack)]


def trumps_of(bid):
    return bid[-1] if bid and bid[-1] in "SHDC" else None


def suit_of(card, bid, joker_suit):
    trumps = trumps_of(bid)
    if card.startswith("Jk"):
        return trumps or joker_suit or card[3:] or None
    return trumps if trumps and card == "J" + PARTNER_SUIT[trumps] else card[-1]


def five_hundred_legal(held, trick, leads, bid, joker_suit, options):
    """The legal cards, the joker without its naming. `leads` are the suits led so far."""
    free_joker = "Jk" in held and not trumps_of(bid) and not joker_suit
    if not trick:
        stuck = free_joker and options["joker"] == "australian" and len(held) > 1 and len(set(leads)) == 4
        return set(held) - ({"Jk"} if stuck else set())
    led = suit_of(trick[0], bid, joker_suit)
    following = {card for card in held if led and suit_of(card, bid, joker_suit) == led}
    if following:
        return following | ({"Jk"} if free_joker and options["joker"] in ("objection", "any-time") else set())
    forced = led and free_joker and options["joker"] == "australian" and "misere" in (bid or "")
    return {"Jk"} if forced else set(held)


def five_hundred_winner(trick, still_held, bid, joker_suit, options):
    """`still_held` is what each player of the trick holds after it."""
    trumps, led = trumps_of(bid), suit_of(trick[0], bid, joker_suit)

    def power(place):
        card = trick[place]
        suit = suit_of(card, bid, joker_suit)
        if card.startswith("Jk") and not (trumps or joker_suit):
            challenged = place and options["joker"] == "objection" and "misere" not in (bid or "")
            return -1 if challenged and any(other[-1] == (suit or led) for other in still_held[place]) else 999
        height = 30 if card == "Jk" else rank(card)
        if trumps and suit == trumps:
            return 100 + (height if card == "Jk" or card[0] != "J" else 21 if card[-1] == trumps else 20)
        return height if suit == led else -1

    return max(range(len(trick)), key=power)


def bid_value(bid, options):
    if not bid[0].isdigit():
        return int(options[("nullo" if bid.startswith("nullo") else bid) + "-value"])
    level = int(bid.rstrip("SCDHNT"))
    return {"S": 40, "C": 60, "D": 80, "H": 100, "T": 120}[bid[-1]] + 100 * (level - 6)


def five_hundred_score(bid, declarer, winners, sides, options, totals):
    tricks = [sum(winner % sides == side for winner in winners) for side in range(sides)]
    counted = list(tricks)
    if bid and not bid[0].isdigit():
        own = winners.count(declarer)
        counted = {"own": tricks, "forced": [own] * sides, "none": [0] * sides}[options["misere-defence"]]
    score = [10 * count for count in counted]
    if options["defence-cap"] != "off":
        score = [max(0, min(points, int(options["defence-cap"]) - t)) for points, t in zip(score, totals, strict=True)]
    if bid:
        side, value = declarer % sides, bid_value(bid, options)
        made = tricks[side] >= int(bid.rstrip("SCDHNT")) if bid[0].isdigit() else declarer not in winners
        slam = bid[0].isdigit() and tricks[side] == 10 and options["slam"] == "on"
        score[side] = -value if not made else max(value, 250) if slam else value
    return score
