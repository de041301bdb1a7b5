"""The steps of entering a hand card by card, whether they were typed or tapped."""

from dataclasses import replace

from tricklog.record.cards import Face
from tricklog.record.keywords import RANK
from tricklog.record.lines import Item, Line, made
from tricklog.replaying.cards.partner import ALONE
from tricklog.table import endings
from tricklog.table.commands import Act, Answer, AskFor, CloseGame, CloseHand, Hold, NamePartner, Play, Skip
from tricklog.table.draft import Draft
from tricklog.table.placing import checked_step, with_answer, with_line
from tricklog.table.prompt import prompt
from tricklog.table.questions import blank_holding, play_question
from tricklog.table.refusals import Mistyped


def with_act(draft: Draft, act: Act) -> Draft:
    return checked_step(draft, _unchecked(draft, act))


def with_leader(draft: Draft, leader: str) -> Draft:
    """With the next trick begun, and no card in it. In a misère, who leads may decide who sits out."""
    after = with_line(draft.in_a_hand, replace(_trick_line(draft), player=leader))
    state = after.report.hands[-1].state
    if state is None or state.position is None:
        raise Mistyped("the declarer leads to the first trick, so name the one of that side who did")
    return after


def _unchecked(draft: Draft, act: Act) -> Draft:
    match act:
        case Answer(line):
            return with_answer(draft.in_a_hand, line)
        case Play():
            return _with_play(draft, act)
        case NamePartner(partner):
            return _with_partner(draft, partner)
        case Hold(cards):
            return _with_holding(draft, cards)
        case Skip():
            return draft.in_a_hand.plus(prompt(draft).question.skipped)
        case AskFor(part):
            return draft.in_a_hand.plus(made("Cue", part))
        case CloseHand():
            return _with_hand_closed(draft)
        case CloseGame():
            return endings.closed(draft.without_cues())


def _trick_line(draft: Draft) -> Line:
    """The line of the trick that is due, with no cards."""
    question = play_question(prompt(draft).hand)
    return made("Trick", player=question.player, number=question.position.number if question.position else 1)


def _with_play(draft: Draft, play: Play) -> Draft:
    line = replace(_trick_line(draft), items=tuple(map(Item, play.cards)))
    if play.leader is None:
        return with_answer(draft.in_a_hand, line)
    draft = with_leader(draft, play.leader)
    return with_answer(draft, replace(line, player=play.leader)) if play.cards else draft


def _with_partner(draft: Draft, partner: str) -> Draft:
    """The partner goes on the Contract line. If the card called was the declarer's, that is the declarer again."""
    hand = prompt(draft).hand
    assert hand.declared and hand.declared.bid
    declarer = hand.name(hand.declared.declarer)
    if partner == declarer and not hand.record.first("Call"):
        line = made("Call", ALONE)
    else:
        line = made("Contract", hand.declared.bid, player=f"{declarer} & {partner}")
    if old := hand.record.first(line.keyword):
        return draft.replacing(old, replace(old, player=line.player))
    above = [other for other in hand.record.lines if RANK.get(other.keyword, len(RANK)) < RANK[line.keyword]]
    return draft.replacing(above[-1], above[-1], line)


def _with_holding(draft: Draft, cards: tuple[Face, ...]) -> Draft:
    blank = blank_holding(prompt(draft).hand)
    if blank is None:
        raise Mistyped("nobody's cards are being asked for")
    if not cards:
        return draft.replacing(blank)
    return draft.replacing(blank, replace(blank, items=tuple(map(Item, cards))))


def _with_hand_closed(draft: Draft) -> Draft:
    if not draft.open_hand:
        raise Mistyped("this hand has nothing in it yet, so there is no need to leave it")
    return draft.plus(made("Cue", "closed"))
