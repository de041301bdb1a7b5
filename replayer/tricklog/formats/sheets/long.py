"""The long layout: a row is one player's hand."""

from collections.abc import Iterator

from tricklog.formats.sheets.draft import Sides, numbers_line, unreadable
from tricklog.formats.sheets.grid import SheetRow
from tricklog.formats.sheets.sheet import CLOSING, Draft, Sheet, check_length, filled_down, hand_line, hand_number
from tricklog.record.keywords import Keyword
from tricklog.record.words import folded


def read_long(sheet: Sheet) -> Iterator[Draft]:
    player, hand, game = sheet.column("player"), sheet.hand_column(), sheet.column("game")
    keywords: tuple[Keyword, ...] = ("Score", "Total")
    columns = {keyword: c for keyword in keywords if (c := sheet.column(keyword.lower())) is not None}
    tags = sheet.tags()
    games: dict[tuple[str, ...], dict[str, list[SheetRow]]] = {}
    above = None
    for row in sheet.rows:
        if not row.at(player):
            sheet.notes.append(f"not read: {row.span().place}")
            continue
        above = row = filled_down(row, above, [game, hand, *tags.values()])
        key = (row.at(game), row.at(tags["Round"]), row.at(tags["Table"]), row.at(tags["Date"]) * (game is None))
        games.setdefault(key, {}).setdefault(str(hand_number(row.at(hand)) or row.at(hand)), []).append(row)
    for hands in games.values():
        check_length(len(hands))
        first = next(iter(hands.values()))[0]
        names = {folded(row.at(player)): row.at(player) for rows in reversed(hands.values()) for row in reversed(rows)}
        order = list(dict.fromkeys(folded(row.at(player)) for rows in hands.values() for row in rows))
        sides = Sides([names[name] for name in order], False, sheet.kind, sheet.titles)
        lines = []
        for label, rows in sorted(hands.items(), key=lambda entry: hand_number(entry[0]) or float("inf")):
            closing = hand is None or CLOSING.fullmatch(folded(label))
            lines += [] if closing else [hand_line(rows[0], hand)]
            by_name = {folded(row.at(player)): row for row in reversed(rows)}
            for keyword, column in columns.items():
                cells = [(by_name[name], column) if name in by_name else None for name in order]
                lines.append(numbers_line("Final" if closing else keyword, cells, sides.names))
                if closing:
                    break
            for row in rows:
                if by_name[folded(row.at(player))] is not row:
                    message = f"{row.at(player)} has two rows for this {'game' if closing else 'hand'}"
                    kept = f"[{' '.join(row.filled)}]"
                    lines.append(
                        unreadable(
                            "Final" if closing else "Score",
                            kept,
                            row.span(),
                            message,
                            "check the game and hand numbers",
                        )
                    )
        yield sheet.draft(sides, lines, first, True, tags)
