"""Hands as Markdown, for a newsletter or a forum."""

from collections.abc import Iterator, Sequence

from tricklog.replaying.cards.steps import Step
from tricklog.replaying.report import HandReport, Report
from tricklog.views.page.diagram import scene
from tricklog.views.page.prose import as_markdown, as_text
from tricklog.views.page.steps import Analysed, finding_notes
from tricklog.views.words import story
from tricklog.views.words.scores import score_words


def markdown(report: Report, hands: Sequence[tuple[HandReport, Analysed]], trick: int | None) -> str:
    tags = report.game.tags
    parts = [f"# {as_text(story.game_title(report))}", as_text(story.sides(report))]
    parts += [f"*Annotated by {as_text(tags['Annotator'])}*"] if tags.get("Annotator") else []
    parts += (as_markdown(text) for line in report.game.header for text in story.line_comments(line))
    for hand, analysed in hands:
        parts += _hand(hand, analysed, trick)
    return "\n\n".join(filter(None, parts)) + "\n"


def _hand(hand: HandReport, analysed: Analysed, first: int | None) -> Iterator[str]:
    comments, (before, after) = story.comments(hand), story.other_findings(hand)
    yield f"## {as_text(story.hand_title(hand))}"
    shown = scene(hand, first) if first or not (hand.record.first("Deal") or hand.steps) else None
    holdings = shown.holdings if shown else story.opening_holdings(hand)[1]
    rows = [[name, " ".join(story.by_suit(own))] for name, own in zip(hand.names, holdings, strict=False) if own.known]
    yield _table(["Player", "Cards"], rows) if rows else ""
    yield as_text(". ".join(shown.captions[1:]) + ".") if shown and shown.captions[1:] else ""
    yield "\n".join(f"- **{as_text(name)}:** {as_text(words)}" for name, words in story.before_play(hand))
    yield from (
        as_markdown(text) for line, text in comments if line and line.keyword not in ("Trick", "Solution") and not first
    )
    yield from map(as_text, () if first else story.other_choices(hand))
    yield from (as_text(text) for _, text in finding_notes(before, hand))
    for trick in (own for own in hand.tricks if own.number >= (first or 0)):
        yield from (as_markdown(text) for line, text in comments if line is trick.line)
        cards = ", ".join(f"{hand.name(own.position.turn)} {own.face.shown}{own.item.mark}" for own in trick.steps)
        taken = "" if trick.winner is None else f" {hand.name(trick.winner)} takes it."
        yield f"**Trick {trick.number}.** {as_text(cards.rstrip('.') + '.' * (cards[-1] not in '!?') + taken)}"
        for step in trick.steps:
            said = [text for _, text in finding_notes(story.findings_at(hand, step), hand)]
            yield from map(as_text, (*said, analysed.costs.get(step.ref, "")))
            yield from (as_markdown(f"{step.face.shown}: {text}") for text in step.item.comments)
            yield "\n".join(_variations(hand, step, ""))
    yield from (as_markdown(text) for line, text in comments if line and line.keyword == "Solution")
    yield from map(as_text, story.solution_words(hand))
    yield as_text(" ".join(score_words(hand))) if hand.score or not hand.end else ""
    yield from map(as_text, (*(text for _, text in finding_notes(after, hand)), " ".join(analysed.verdict)))
    yield from (as_markdown(text) for line, text in comments if line is None)


def _variations(hand: HandReport, step: Step, indent: str) -> Iterator[str]:
    for line in filter(None, step.variations):
        yield f"{indent}- Instead of {step.face.shown}: {as_text(story.line_words(hand, line))}"
        for own in line:
            yield from _variations(hand, own, indent + "  ")


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *([*map(as_text, row)] for row in rows)]
    return "\n".join(f"| {' | '.join(own)} |" for own in lines)
