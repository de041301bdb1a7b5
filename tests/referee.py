"""A second, plain reading of notation/rules.md. It shares no code with the engine, and works on strings."""

ORDER = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "J", "Q", "K", "A"]
PARTNER_SUIT = {"S": "C", "C": "S", "H": "D", "D": "H"}


def rank(card):
    return ORDER.index(card[:-1])


def hearts_points(cards, options):
    spades = {"QS": int(options["queen"]), "KS": int(options["king"]), "AS": int(options["ace"])}
    spots = {"J": 11, "Q": 12, "K": 13, "A": 14}
    hearts = [card[:-1] for card in cards if card[-1] == "H"]
    spot = sum(spots.get(heart) or int(heart) for heart in hearts)
    return sum(spades.get(card, 0) for card in cards) + (spot if options["hearts"] == "spot" else len(hearts))


def hearts_passes(number, players, options):
    """How many cards each player gives to the one so many seats along."""
    cycle = options["passing"].replace("none", "hold").split("/")
    way = cycle[(number - 1) % len(cycle)]
    if way in ("hold", "scatter"):
        return {} if way == "hold" else dict.fromkeys(range(1, players), 1)
    along = {"left": 1, "right": -1, "across": players // 2, "second-left": 2, "second-right": -2}[way]
    return {along % players: int(options["pass-cards"])}


def hearts_legal(held, trick, earlier, options):
    first = not earlier
    cards = list(held)
    if trick:
        cards = [card for card in cards if card[-1] == trick[0][-1]] or cards
    elif first and options["first-lead"] == "lowest-club":
        return {min((card for card in held if card[-1] == "C"), key=rank)}
    if first and options["first-trick-points"] == "off":
        cards = [card for card in cards if not hearts_points([card], options)] or cards
    if trick:
        safe = trick[0][-1] != "S" or "AS" in trick or "KS" in trick
        return {"QS"} if options["queen-rule"] == "required" and safe and "QS" in cards else set(cards)
    rule = options["break-hearts"]
    broken = rule == "off" or any(card[-1] == "H" or (card == "QS" and rule == "queen") for card in earlier)
    others = [card for card in cards if card[-1] != "H"]
    free = broken or not others or (others == ["QS"] and options["queen-lead"] == "choice")
    if options["early-queen"] == "off" and not free and others != ["QS"]:
        return set(others) - {"QS"}
    return set(cards if free else others)


def hearts_winner(trick):
    return trick.index(max((card for card in trick if card[-1] == trick[0][-1]), key=rank))


def hearts_score(piles, tricks_taken, options, totals, choice):
    """There is a pile for each side."""
    points = [hearts_points(pile, options) for pile in piles]
    jack = [int(options["jack"]) * ("JD" in pile) for pile in piles]
    if sum(points) not in points or options["moon"] == "off":
        return [p + j + int(options["no-tricks"]) * (not n) for p, j, n in zip(points, jack, tricks_taken, strict=True)]
    shooter = points.index(sum(points))
    moon = sum(points) if options["moon-value"] == "all" else int(options["moon-value"])
    moon *= 2 if options["sun"] == "on" and tricks_taken[shooter] == sum(tricks_taken) else 1
    add = [j + (0 if side == shooter else moon) for side, j in enumerate(jack)]
    way = choice if options["moon"] == "choice" else options["moon"]
    if way == "auto":
        winners = hearts_winners(hearts_totals(totals, add, options), options)
        way = "subtract" if winners and winners != [shooter] else "add"
    return add if way == "add" else [j - moon * (side == shooter) for side, j in enumerate(jack)]


def hearts_totals(totals, score, options):
    after = [total + own for total, own in zip(totals, score, strict=True)]
    if options["exact"] not in ("half", "zero"):
        return after
    dropped = int(options["target"]) // 2 if options["exact"] == "half" else 0
    return [dropped if total == int(options["target"]) else total for total in after]


def hearts_winners(totals, options):
    """Who has won by the target, if anyone."""
    if options["target"] == "off" or max(totals) < int(options["target"]):
        return []
    best = int(options["target"]) if options["exact"] == "wins" and int(options["target"]) in totals else min(totals)
    return [side for side, total in enumerate(totals) if total == best]


def may_bid(bid, seat, calls, players, options):
    """Whether the options allow this bid, rank apart. `calls` are the seats and calls so far."""
    levels = [level_of(call) for _, call in calls if call != "pass"]
    if bid == "double-nullo":
        partner = (seat + players // 2) % players
        return options[bid] != "off" and any(who == partner and "misere" in call for who, call in calls)
    if bid == "misere":
        sevens = {"after-seven": levels[-1:] == [7], "any-seven": max(levels, default=0) >= 7}
        return sevens.get(options["misere"], options["misere"] == "on")
    if bid == "open-misere":
        eights = options[bid] == "after-eight" and max(levels, default=0) >= 8
        return options["misere"] != "off" and (eights or options[bid] == "on")
    if bid.startswith("nullo"):
        return options["nullo"] == "on"
    first_two = [who for who, _ in [*calls, (seat, bid)][:2]]
    return level_of(bid) > 6 or options["inkle"] == "off" or seat in first_two


def legal_bids(seat, calls, players, options):
    order = [f"{level}{suit}" for level in range(6, 11) for suit in ("S", "C", "D", "H", "NT")]
    order.insert(order.index("10NT"), "double-nullo")
    at = order.index("8S")
    order[at:at] = [f"nullo-{suit}" for suit in "SCDH"]

    def above(bid):
        return next((i for i in range(order.index(bid.upper()) + 1, len(order)) if level_of(order[i])), len(order))

    order.insert(above(options["misere-over"]), "misere")
    order.insert(max(above(options["open-misere-over"]), order.index("misere") + 1), "open-misere")
    last = [call for _, call in calls if call != "pass"][-1:]
    higher = order[order.index(last[0]) + 1 :] if last else order
    return {"pass", *(bid for bid in higher if may_bid(bid, seat, calls, players, options))}


def legal_calls(bid, others, options):
    if options["call"] == "player":
        return {"none", *others}
    cards = {rank + suit for rank in ORDER if rank not in ("11", "12", "13") for suit in "SHDC"}
    trumps = {card for card in cards if suit_of(card, bid, None) == trumps_of(bid)}
    barred = {"no-trump": trumps, "no-bower": {card for card in trumps if card[0] == "J"}, "any": set()}
    return {"none", *(cards - barred[options["call"]])}


def level_of(bid):
    return int(bid.rstrip("SCDHNT")) if bid[0].isdigit() else 0


def is_misere(bid):
    return "misere" in (bid or "") or bid == "double-nullo"


def trumps_of(bid):
    return bid[-1] if bid and bid[-1] in "SHDC" else None


def suit_of(card, bid, joker_suit):
    trumps = trumps_of(bid)
    if card.startswith("Jk"):
        return trumps or joker_suit or card[3:] or None
    return trumps if trumps and card == "J" + PARTNER_SUIT[trumps] else card[-1]


def namings(leads, renounced, options):
    """The suits that a joker without trumps may be led for. `leads` are the suits led so far."""
    return set("SHDC") - set({"australian": leads, "renounce": renounced}.get(options["joker"], ()))


def five_hundred_legal(held, trick, may_name, bid, joker_suit, options):
    """The legal cards, the joker without its naming."""
    free_joker = "Jk" in held and not trumps_of(bid) and not joker_suit
    if not trick:
        stuck = free_joker and len(held) > 1 and not may_name
        return set(held) - ({"Jk"} if stuck else set())
    led = suit_of(trick[0], bid, joker_suit)
    following = {card for card in held if led and suit_of(card, bid, joker_suit) == led}
    if following:
        return following | ({"Jk"} if free_joker and options["joker"] in ("objection", "any-time") else set())
    forced = led and free_joker and options["joker"] == "australian" and is_misere(bid)
    return {"Jk"} if forced else set(held)


def five_hundred_winner(trick, still_held, bid, joker_suit, options):
    """`still_held` is what each player of the trick holds after it."""
    trumps, led = trumps_of(bid), suit_of(trick[0], bid, joker_suit)

    def power(place):
        card = trick[place]
        suit = suit_of(card, bid, joker_suit)
        if card.startswith("Jk") and not (trumps or joker_suit):
            challenged = place and options["joker"] == "objection" and not is_misere(bid)
            return -1 if challenged and any(other[-1] == (suit or led) for other in still_held[place]) else 999
        height = 30 if card == "Jk" else rank(card)
        if trumps and suit == trumps:
            return 100 + (height if card == "Jk" or card[0] != "J" else 21 if card[-1] == trumps else 20)
        return height if suit == led else -1

    return max(range(len(trick)), key=power)


def bid_value(bid, options):
    if bid == "double-nullo":
        return int(options[bid])
    if not bid[0].isdigit():
        return int(options[("nullo" if bid.startswith("nullo") else bid) + "-value"])
    level = int(bid.rstrip("SCDHNT"))
    return {"S": 40, "C": 60, "D": 80, "H": 100, "T": 120}[bid[-1]] + 100 * (level - 6)


def five_hundred_score(bid, declarer, partner, winners, sides, options, totals):
    """Among five, `partner` is a seat: the declarer's own if they are alone."""
    tricks = [sum(winner % sides == side for winner in winners) for side in range(sides)]
    bidders = {declarer % sides, partner % sides} if bid else set()
    taken = sum(tricks[side] for side in bidders)
    if not bid:
        made, counted = False, tricks
    elif level_of(bid):
        made, none = taken >= level_of(bid), [0] * sides
        ways = {"own": tricks, "shared": [10 - taken] * sides, "set": none if made else tricks, "off": none}
        counted = ways[options["trick-points"]]
    else:
        own = taken if bid == "double-nullo" else winners.count(declarer)
        made, counted = (
            not own,
            {"own": tricks, "forced": [own] * sides, "none": [0] * sides}[options["misere-defence"]],
        )
    score = [10 * count for count in counted]
    if options["defence-cap"] != "off":
        score = [max(0, min(points, int(options["defence-cap"]) - t)) for points, t in zip(score, totals, strict=True)]
    if not bid:
        return score
    value = bid_value(bid, options)
    if not made and options["lost-bid"] == "opponents":
        return [0 if side in bidders else points + value for side, points in enumerate(score)]
    value = max(value, 250) if level_of(bid) and taken == 10 and options["slam"] == "on" else value
    value //= 2 if len(bidders) == 2 and options["share"] == "half" else 1
    return [(value if made else -value) if side in bidders else points for side, points in enumerate(score)]


def five_hundred_winners(bid, bidders, winners, before, after, options):
    """Who has won by reaching the target, if anyone."""
    target = 10**9 if options["target"] == "off" else int(options["target"])
    made = bool(bid) and all(after[side] > before[side] for side in bidders)
    out = [
        s for s, total in enumerate(after) if total >= target and (options["win"] == "any" or (made and s in bidders))
    ]
    if options["both-out"] != "highest" and set(out) & bidders:
        return sorted(set(out) & bidders)
    if options["both-out"] == "first" and options["trick-points"] == "own" and (not bid or level_of(bid)):
        so_far = list(before)
        for winner in winners:
            so_far[winner % len(before)] += 10
            if first := [side for side in out if so_far[side] >= target]:
                out = first
                break
    return [side for side in out if after[side] == max(after[other] for other in out)]
