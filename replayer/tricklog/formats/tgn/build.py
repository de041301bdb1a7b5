"""Turn the grammar's tree for one line into a Line."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from lark import Token, Tree

from tricklog.formats.tgn import limits, spelling
from tricklog.record.calls import PASS
from tricklog.record.cards import JOKER, SUITS, Face
from tricklog.record.findings import Fault, Span
from tricklog.record.keywords import HAND_LINES, KEYWORDS, Keyword, meant_keyword
from tricklog.record.lines import PLACE_HOLDER, TRICK_END, Item, Line, Source, Value
from tricklog.record.words import quoted

Node = Tree[Token]
_MEANINGS: dict[str, Callable[[str], Value]] = {
    "CARD": spelling.face,
    "CALL": spelling.call,
    "NUMBER": spelling.number,
    "TEXT": str.strip,
}
_WORDS = {"DASH": PLACE_HOLDER, "SLASH": TRICK_END, "NONE": "none", "REST": "rest", "STANDS": "stands"}
KEYWORD_NAMED: dict[str, Keyword] = {keyword: keyword for keyword in get_args(Keyword)} | {"Called": "Call"}
_CUE = re.compile("deal|bids|closed|skip (deal .+|pass .+|kitty|discard|call|joker)", re.I)
_TAG = re.compile(r"[^:\n{}#()]*:.*")
_WORD_BELONGS: dict[Value, tuple[str, ...]] = {
    PLACE_HOLDER: ("Bids", "Trick"),
    TRICK_END: ("Solution",),
    "none": ("Contract",),
    "rest": ("Claim",),
    "stands": ("Ruling",),
}


def keyword_of(token: Token) -> Keyword:
    return "Comment" if token.type == "COMMENTS" else KEYWORD_NAMED[token.type.title()]


def _tokens(node: Node, kind: str | None = None) -> list[Token]:
    return [child for child in node.children if isinstance(child, Token) and kind in (None, child.type)]


def _nodes(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


class LineBuilder:
    def __init__(self, text: str, first_line: int) -> None:
        self.text = text
        self.first_line = first_line
        self._source_line = ""

    def span_at(self, offset: int, width: int) -> Span:
        start = self.text.rfind("\n", 0, offset) + 1
        end = self.text.index("\n", offset)
        # The spans of one line share its text.
        if self.text[start:end] != self._source_line:
            self._source_line = self.text[start:end]
        line = self.first_line + self.text.count("\n", 0, offset)
        return Span(line, offset - start + 1, min(width, end - offset), self._source_line)

    def span(self, token: Token) -> Span:
        return self.span_at(token.start_pos or 0, len(token.rstrip()))

    def line(self, node: Node) -> Line:
        tokens = _tokens(node)
        first, last = tokens[0], tokens[-1]
        start = self.span(first)
        remark = last[1:].strip() if last.type == "REMARK" else None
        line = Line(keyword_of(first), at=Source(start.line, start.text), comments=self._comments(node), remark=remark)
        if line.keyword == "Tag":
            return self._tag(first, first.start_pos or 0)
        if line.keyword not in KEYWORDS:
            return replace(line, text="".join(_tokens(node, "VALUE")).strip())
        if digits := re.search("[0-9]+", first):
            line = replace(line, number=int(digits[0]))
        if leader := _tokens(node, "TO_LEAD"):
            return replace(line, player=leader[0].rsplit(None, 2)[0].strip())
        nodes = _nodes(node)
        if nodes and nodes[0].data == "held":
            placed = self._holding(nodes)
        else:
            placed = [(self._item(child, 0), self.span(_tokens(child)[0])) for child in nodes]
        at = replace(line.at, items=tuple(span for _, span in placed))
        line = replace(line, items=tuple(item for item, _ in placed), at=at)
        return self._checked(self._with_player(line, _tokens(node, "WHO")))

    def row_as_tag(self, first: Token) -> Line | None:
        """The row that begins with this token as a tag, or None if it has no name and colon."""
        start = first.start_pos or 0
        tag = _TAG.match(self.text, start)
        return self._tag(tag[0], start) if tag else None

    def _tag(self, text: str, start: int) -> Line:
        name, _, value = text.partition(":")
        span = self.span_at(start, len(name))
        first, *more = name.split()
        # "Dael Ann: cards" and "Game 2: Hearts" are slips, and must not pass for tags.
        meant = meant_keyword(first) if more else None
        if meant in HAND_LINES or (meant == "Game" and more[0].isdigit()):
            example = KEYWORDS[meant].example if meant in KEYWORDS else "Game: Hearts"
            raise Fault("syntax", f"no line begins with {quoted(name)}", span, f"did you mean {meant}, as in {example}")
        return Line("Tag", at=Source(span.line, span.text), name=name.strip(), text=value.strip())

    def _comments(self, node: Node) -> tuple[str, ...]:
        if "{" not in self.text:
            return ()
        comments = tuple(text for run in _tokens(node, "COMMENTS") for text in spelling.comments(run))
        if any(map(limits.too_long, comments)):
            raise Fault("limit", limits.LONG_LINE, self.span(_tokens(node, "COMMENTS")[0]))
        return comments

    def _item(self, node: Node, depth: int) -> Item:
        token = _tokens(node)[0]
        if depth > limits.DEPTH:
            raise Fault("limit", limits.DEEP, self.span(token))
        value = _WORDS.get(token.type) or _MEANINGS[token.type](token)
        variations = self._variations(node, depth)
        item = Item(value, "".join(_tokens(node, "MARK")), self._comments(node), variations)
        if token.type in ("DASH", "SLASH") and (item.mark or variations):
            raise Fault("syntax", "only a card or a call can have a mark or a variation", self.span(token))
        return item

    def _variations(self, node: Node, depth: int) -> tuple[tuple[Item, ...], ...]:
        return tuple(tuple(self._item(play, depth + 1) for play in _nodes(line)) for line in _nodes(node))

    def _holding(self, nodes: list[Node]) -> list[tuple[Item, Span]]:
        tokens = [_tokens(node)[0] for node in nodes]
        kinds = {token.type for token in tokens}
        placed = []
        suit = None
        for node, token in zip(nodes, tokens, strict=True):
            card = spelling.face(token) if token.type == "CARD" else None
            if card and (kinds == {"CARD"} or card.cards == JOKER):
                faces = [card]
            elif token.type == "DOTTED" and len(kinds - {"CARD"}) == 1:
                faces = [f for s, r in zip("SHDC", token.split("."), strict=True) for f in spelling.faces_of_suit(r, s)]
            elif token[0] in spelling.SUIT_SYMBOLS and "DOTTED" not in kinds:
                suit = spelling.plain(token[0])
                faces = spelling.faces_of_suit(token[1:], suit)
            elif suit and (token.type == "RANKS" or not token.strip("xX")):
                faces = spelling.faces_of_suit(token, suit)
            else:
                raise self._mixed_holding(token, tokens)
            placed += [(Item(face), self.span(token)) for face in faces]
            mark, comments = "".join(_tokens(node, "MARK")), self._comments(node)
            variations = self._variations(node, 0)
            if (mark or comments or variations) and not faces:
                raise Fault("syntax", "a mark or a comment must follow a card", self.span(token))
            if faces:
                placed[-1] = (Item(faces[-1], mark, comments, variations), placed[-1][1])
        return placed

    def _mixed_holding(self, token: Token, tokens: list[Token]) -> Fault:
        bare = [other for other in tokens if other.type == "RANKS"]
        if bare and not any(other.type == "SUIT_RUN" for other in tokens):
            advice = "a card is a rank and a suit, as in QS or 10H"
            return Fault("syntax", f"{quoted(bare[0])} has no suit", self.span(bare[0]), advice)
        advice = "keep to one style in a line: AS KS 4H, or ♠AK ♥4, or AK.4.."
        return Fault("syntax", "this line mixes two ways of writing cards", self.span(token), advice)

    def _with_player(self, line: Line, who: list[Token]) -> Line:
        player = "".join(who)[:-1].strip()
        known = KEYWORDS[line.keyword]
        if line.keyword == "Misdeal" and player:
            raise Fault("syntax", "the reason for a misdeal follows a colon", line.span(), f"write {known.example}")
        if known.player == ("never" if player else "must"):
            problem = "takes no name before the colon" if player else "needs a player's name and then a colon"
            span = self.span(who[0]) if player else line.span()
            raise Fault("syntax", f"{line.keyword} {problem}", span, f"write it as in {known.example}")
        arrow = re.search("->|>|→", player) or re.search(r"\sto\s", player, re.I)
        if line.keyword == "Pass" and arrow:
            giver, taker = player[: arrow.start()].strip(), player[arrow.end() :].strip()
            if not (giver and taker):
                raise Fault("syntax", "a name is missing beside the arrow", line.span(), f"write {known.example}")
            return replace(line, player=giver, to=taker)
        return replace(line, player=player or None)

    def _checked(self, line: Line) -> Line:
        known = KEYWORDS[line.keyword]

        def wrong(message: str, index: int | None = None) -> Fault:
            return Fault("syntax", message, line.span(index), f"write it as in {known.example}")

        if not line.items and line.keyword not in ("Hand", "Misdeal"):
            raise wrong(f"this {line.keyword} line is empty")
        if len(line.items) > 1 and (known.single or any(item.value == "stands" for item in line.items)):
            raise wrong(f"{line.keyword} takes one item here", 1)
        for index, item in enumerate(line.items):
            if known.holds not in ("name", "word") and line.keyword not in _WORD_BELONGS.get(item.value, KEYWORDS):
                raise wrong(f"{quoted(str(item.value))} has no place in a {line.keyword} line", index)
            if isinstance(item.value, Face) and item.value.named and line.keyword not in ("Trick", "Solution"):
                raise wrong("the joker's suit is named in a trick or a Joker line, not here", index)
            if item.variations and line.keyword not in ("Bids", "Pass", "Discard", "Trick", "Solution"):
                raise wrong("a variation goes after a call, or a card that was passed, discarded or played", index)
        if line.keyword == "Contract" and line.value == PASS:
            raise Fault("syntax", "a pass is not a contract", line.span(0), "if all passed, write Contract: none")
        if line.keyword == "Cue" and not _CUE.fullmatch(line.word):
            raise wrong(f"{quoted(line.word)} is not a cue of the recorder", 0)
        if line.keyword in ("Joker", "Moon"):
            word = spelling.suit(line.word) if line.keyword == "Joker" else spelling.plain(line.word).lower()
            if word is None or word not in (("add", "subtract") if line.keyword == "Moon" else SUITS):
                wanted = "a suit" if line.keyword == "Joker" else "add or subtract"
                raise wrong(f"{quoted(line.word)} is not {wanted}", 0)
            return replace(line, items=(replace(line.items[0], value=word),))
        return line
