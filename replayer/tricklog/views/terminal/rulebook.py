"""The options and presets of a game, for those who write records and for those who play."""

from collections.abc import Iterator

from tricklog.engine.options import Option, Preset
from tricklog.engine.rules import Rules
from tricklog.views.terminal.text import Row, paragraphs, rule, wrapped
from tricklog.views.words.games import plain_rules

_MARGIN = 21


def default_words(option: Option) -> str:
    others = (f"; {_spelled(value)} with {n} players" for n, value in option.default_with.items())
    return option.usual[0] + "".join(others)


def preset_words(preset: Preset) -> str:
    return preset.options + "".join(f"; {more} with {n} players" for n, more in preset.also_with.items())


def _spelled(value: str) -> str:
    return value.upper() if value[0].isdigit() else value


def rulebook_rows(book: type[Rules], rules: Rules | None) -> Iterator[Row]:
    """With `rules`, each option's value under them is shown in place of its default."""
    yield [(f"{book.game}: options", "bold")]
    for option in book.declared:
        value = f"Here: {_spelled(rules.written[option.name])}" if rules else f"Default: {default_words(option)}"
        words = f"{option.meaning} Values: {option.values}. {value}."
        yield from wrapped(words, first=f"  {option.name}".ljust(_MARGIN), lead_style="cyan")
    yield []
    yield [(f"{book.game}: presets", "bold")]
    presets = {"standard": "every option at its default"}
    presets |= {name: preset_words(preset) for name, preset in book.presets.items()}
    for name, words in presets.items():
        yield from wrapped(words, first=f"  {name}".ljust(_MARGIN), lead_style="cyan")
    yield []


def plain_rows(rules: Rules) -> Iterator[Row]:
    """A page to pin up."""
    yield from rule(f"{rules.game} for {rules.players} players", "═")
    for title, sentences in plain_rules(rules).items():
        if sentences:
            yield []
            yield [(title, "bold")]
            yield from paragraphs(sentences, first="- ")
    yield []
