"""The options and presets of a game, as the engine declares them."""

from collections.abc import Iterator

from tricklog.engine.options import Option, Preset
from tricklog.engine.rules import Rules
from tricklog.views.terminal.text import Row, padded, wrapped

_MARGIN = 21


def default_words(option: Option) -> str:
    return option.usual[0] + "".join(
        f"; {_spelled(value)} with {n} players" for n, value in option.default_with.items()
    )


def preset_words(preset: Preset) -> str:
    return preset.options + "".join(f"; {more} with {n} players" for n, more in preset.also_with.items())


def _spelled(value: str) -> str:
    return value.upper() if value[0].isdigit() else value


def rulebook_rows(book: type[Rules], rules: Rules | None) -> Iterator[Row]:
    """With `rules`, each option's value under them is shown in place of its default."""
    yield [(f"{book.game}: options", "bold")]
    for option in book.options:
        value = f"Here: {_spelled(rules.written[option.name])}" if rules else f"Default: {default_words(option)}"
        rows = wrapped(f"{option.meaning} Values: {option.values}. {value}.", first=" " * _MARGIN)
        rows[0][0] = (padded(f"  {option.name}", _MARGIN), "cyan")
        yield from rows
    yield []
    yield [(f"{book.game}: presets", "bold")]
    for name, words in {
        "standard": "every option at its default",
        **{n: preset_words(p) for n, p in book.presets.items()},
    }.items():
        rows = wrapped(words, first=" " * _MARGIN)
        rows[0][0] = (padded(f"  {name}", _MARGIN), "cyan")
        yield from rows
    yield []
