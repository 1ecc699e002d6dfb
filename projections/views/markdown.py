"""The Markdown of briefs and messages. It can run nothing, and fetches nothing."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

_SAFE_LINK = re.compile(r"(?i)https?://|mailto:")
_TOP_HEADING = 4
_LINKS_GIVE_NOTHING_AWAY = {"rel": "noopener noreferrer nofollow", "target": "_blank"}


class _Safe(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_SAFE_LINK.match(url))


# Without references, no line of a message can vanish by being taken for a link's definition.
_PARSER = _Safe("js-default", {"breaks": True, "maxNesting": 20}).disable(["image", "reference"])


def markdown_html(text: str) -> Markup:
    """HTML in the text is shown as it was typed, and a picture becomes a link."""
    return Markup(_PARSER.renderer.render(_tokens(text), _PARSER.options, {}))


def markdown_line(text: str) -> Markup:
    """Only what can stand within a sentence, such as bold and links."""
    tokens = _made_safe(_PARSER.parseInline(text))
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, {}).replace("<br>", ""))


def markdown_tree(text: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_tokens(text))


def without_markup(text: str) -> str:
    """On one line."""
    return markdown_html(text).striptags()


def _tokens(text: str) -> list[Token]:
    return _made_safe(_PARSER.parse(text))


def _made_safe(tokens: list[Token]) -> list[Token]:
    """Its headings rank below those of the page that it is on."""
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = f"h{min(int(token.tag[1]) + _TOP_HEADING - 1, 6)}"
        token.attrs.pop("style", None)  # The pages' policy forbids a column's alignment.
        for link in (each for each in token.children or () if each.type == "link_open"):
            link.attrs.update(_LINKS_GIVE_NOTHING_AWAY)
    return tokens
