from typing import TYPE_CHECKING, Annotated

import typer

from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.console import SOUND, WRONG_CALL, WrongCall, complain, show
from tricklog.cli.ranked import event_named, nights_of, remark_on_folder, selection_of
from tricklog.events.club import club_of
from tricklog.events.event import reports_of
from tricklog.events.layout import is_season
from tricklog.events.ranks.ladder import ladders
from tricklog.events.ranks.standings import event_standings, standings
from tricklog.events.results import game_result, is_only_drawn
from tricklog.formats.files import extension
from tricklog.record.words import counted, listed
from tricklog.replaying.report import Report
from tricklog.replaying.sight import comments_left_out, seen_from
from tricklog.store.files import write
from tricklog.store.inputs import Reading
from tricklog.views.terminal.text import wrapped

if TYPE_CHECKING:
    from tricklog.views.page.diagram import Scene
    from tricklog.views.page.render import Published


@options.with_reading
def run(
    reading: Reading,
    paths: options.Paths,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="A page (.html), .md or .svg.")],
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    trick: Annotated[int | None, typer.Option("--trick", min=1, metavar="N", help="Begin before this trick.")] = None,
    player: options.Player = None,
    quiz: Annotated[bool, typer.Option("--quiz", help="Have the reader answer each question first.")] = False,
    analyse: Annotated[bool, typer.Option("--analyse", help="Show what each card cost.")] = False,
    seconds: options.Seconds = options.SECONDS,
    title: Annotated[str | None, typer.Option("--title", metavar="TEXT", help="Default: the Event tag.")] = None,
    by: options.By = None,
    pairs: options.Pairs = False,
) -> int:
    """Make one web page of a hand, a game, a night or a season; or a hand as Markdown, or a diagram.

    The page opens anywhere, with no server and no network.
    """
    from tricklog.views.page.diagram import diagram
    from tricklog.views.page.render import NO_STANDINGS, PageContents, page
    from tricklog.views.words.story import OPEN_CARDS

    is_page = extension(output) not in (".md", ".svg")
    if is_page:
        options.check_page_name(output)
    if analyse and player:
        raise WrongCall("--analyse sees every card, so it cannot go with --as")
    if quiz and not is_page:
        raise WrongCall("--quiz needs a page, whose name ends in .html")
    event = event_named(paths, reading, pairs)
    selection = selection_of([] if event else paths, reading)
    batch = Batch(selection, reading, lambda report: report)
    reports = [own for own in (reports_of(event, reading) if event else batch) if not is_only_drawn(own.game)]
    is_part = bool(game or hand is not None or trick or player or quiz or not is_page)
    has_a_ladder = len(paths) == 1 and is_season(paths[0]) and not is_part
    nights = nights_of(paths[0], reading) if has_a_ladder and not batch.incomplete else []
    if batch.incomplete or (event and event.unread) or any(night.unread for night in nights):
        complain(f"{output} was not written, since it would leave that out")
        return WRONG_CALL
    reports = [_as_seen(own, player, hand) for own in _chosen(reports, paths[0], game, hand)]
    games, club = _published(reports, hand, seconds if analyse else None), club_of(paths[0])
    is_diagram = extension(output) == ".svg"
    position = _position(reports, hand, trick) if trick or is_diagram else None
    if quiz and not any(map(_has_a_question, reports)):
        raise WrongCall("nothing here is marked as a question; put {Question: and its words} after a card or a call")
    if is_diagram and position:
        write(output, [diagram(position)])
    elif not is_page:
        write(output, [_markdown(games, hand, trick)])
    else:
        if is_part or nights:
            table, title = NO_STANDINGS, title or (club.name if nights else None)
        elif event:
            table, title = event_standings(event, by and by.value), title or event.plan.name
        else:
            table = standings(
                map(selection.marked, map(game_result, reports)), club, by.value if by else "total", pairs
            )
        write(
            output,
            page(
                games,
                table,
                title,
                OPEN_CARDS if analyse else "",
                ladders(nights, club),
                PageContents(hand, trick, quiz),
            ),
        )
    remark_on_folder(event or selection, aside=True)
    show(wrapped(f"Wrote {output}: {counted(len(games), 'game')}.") if output != "-" else [])
    return SOUND


def _chosen(reports: list[Report], path: str, game: int | None, hand: int | None) -> list[Report]:
    chosen = [own for n, own in enumerate(reports, 1) if game in (None, n) and options.is_chosen(own.game, None, hand)]
    if not chosen and (game or hand is not None):
        raise options.nothing_chosen(path, len(reports), game, hand)
    return chosen


def _as_seen(report: Report, player: str | None, hand: int | None) -> Report:
    seen = seen_from(report, options.seat_of(report, player))
    if player and (lines := comments_left_out(report, seen, hand)):
        where = f"{report.game.file}, line{'s' * (len(lines) > 1)} {listed(lines)}"
        why = f"are not on {player}'s own choices, name an unseen card, or may be the solver's"
        complain(f"note: comments are left out that {why}: {where}")
    return seen


def _published(reports: list[Report], hand: int | None, seconds: float | None) -> list["Published"]:
    from tricklog.views.page.render import Published
    from tricklog.views.page.steps import Analysed

    if seconds is None:
        return [*map(Published, reports)]
    from tricklog.analysis.verdict import costs, verdict
    from tricklog.cli.hindsight import Hindsight

    with Hindsight(seconds) as hindsight:
        found = [[] if hindsight.interrupted else [*hindsight.analyses(own, hand)] for own in reports]
    told = [
        {own.hand.ledger.place: Analysed(verdict(own), costs(own)) for own in some if own.plays or own.worths}
        for some in found
    ]
    return [*map(Published, reports, told)]


def _has_a_question(report: Report) -> bool:
    from tricklog.views.page.quiz import asked_in

    comments = (text for line in report.game.lines() for item in line.items for text in item.comments)
    return asked_in(comments) is not None or any(own.solutions for own in report.hands)


def _position(reports: list[Report], number: int | None, trick: int | None) -> "Scene":
    from tricklog.views.page.diagram import scene

    hands = [own for report in reports for own in report.hands if number in (None, own.number)]
    if len(hands) != 1:
        raise WrongCall(f"that needs one hand, and there are {len(hands)}; choose it with --game and --hand")
    if (shown := scene(hands[0], trick)) is None:
        raise WrongCall(f"hand {hands[0].number} has no {f'trick {trick}' if trick else 'cards to draw'}")
    return shown


def _markdown(games: list["Published"], number: int | None, trick: int | None) -> str:
    from tricklog.views.page.markdown import markdown
    from tricklog.views.page.steps import Analysed

    texts = []
    for report, analysed in games:
        hands = [own for own in report.hands if number in (None, own.number)]
        texts.append(markdown(report, [(own, analysed.get(own.ledger.place, Analysed())) for own in hands], trick))
    return "\n".join(texts)
