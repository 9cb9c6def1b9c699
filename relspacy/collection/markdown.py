"""Markdown as it reads. A name in a link or in emphasis is lost to the model otherwise."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PARSER = MarkdownIt("js-default").disable("table")  # Tables and HTML stay as they are written.


def plain_text(markdown: str) -> str:
    """The words, with an empty line between paragraphs, headings and list items."""
    blocks = ("".join(_words(block)).strip() for block in _PARSER.parse(markdown))
    return "\n\n".join(filter(None, blocks))


def _words(token: Token) -> Iterator[str]:
    if token.children is None:
        yield "\n" if token.type in ("softbreak", "hardbreak") else token.content
    for child in token.children or ():
        yield from _words(child)
