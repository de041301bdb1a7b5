"""A comment's bold, italics and paragraphs. Nothing else in it is markup."""

import re

from markdown_it import MarkdownIt
from markupsafe import Markup

from tricklog.record.keywords import QUESTION
from tricklog.record.words import harmless

_READER = MarkdownIt("zero").enable(["emphasis"])


def _plain(comment: str) -> str:
    """A question with no words has nothing to show."""
    return "\n".join(harmless(own).strip() for own in ("" if comment.endswith(QUESTION) else comment).splitlines())


def as_html(comment: str) -> Markup:
    return Markup(re.sub("[♥♦]", r"<i>\g<0></i>", _READER.render(_plain(comment))))


def as_markdown(comment: str) -> str:
    text = re.sub(r"[\\`\[\]<>|~#]|&(?! )", r"\\\g<0>", _plain(comment))
    return re.sub(r"(?m)^([0-9]*)([-+=.)])", r"\1\\\2", text)


def as_text(words: str) -> str:
    """For Markdown, a name or a sentence in which nothing is markup."""
    return re.sub("[*_]", r"\\\g<0>", as_markdown(" ".join(words.split())))
