"""A note's Markdown as safe HTML, or as a line of plain text."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import nh3
from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

EXCERPT_LENGTH = 280

_TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li", "h2"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
# What plain text needs in order to mean the same: struck words must not read as if they stood.
_SIGNS = {"softbreak": " ", "hardbreak": " ", "list_item_open": "•", "s_open": "~~", "s_close": "~~"}
# "1000*2" and "ATK*Level" are sums, not the start of emphasis.
_TIMES_SIGN = re.compile(r"(?<=[^\W_]|[)%])\*(?=\d)|(?<=[0-9A-Za-z)])\*(?=[0-9A-Za-z(])|(?<=\d)\*\*(?=\d)")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Not at start-up: a worker may never show a note.

    # Raw HTML stays text. No images, which would load from another host.
    parser = MarkdownIt("js-default", {"breaks": True, "linkify": True, "maxNesting": 20}).disable("image")
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    return parser


def _times_sign(state: "StateInline", silent: bool) -> bool:
    if (sign := _TIMES_SIGN.match(state.src, state.pos)) is None:
        return False
    if not silent:
        state.pending += sign[0]
    state.pos = sign.end()
    return True


def body_html(body: str) -> Markup:
    parser = _parser()
    tokens = parser.parse(body)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h2"  # The page's own heading is the title.
    html = nh3.clean(
        parser.renderer.render(tokens, parser.options, {}),
        tags=_TAGS,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow ugc noopener noreferrer",
    )
    return Markup(html)


def excerpt(body: str) -> str:
    """Plain text, which the template escapes."""
    start = body[: EXCERPT_LENGTH * 2]
    text = _plain(start)
    if len(text) <= EXCERPT_LENGTH and start == body:
        return text
    text = text[:EXCERPT_LENGTH]
    return (text.rpartition(" ")[0] if " " in text[-30:] else text) + "…"


@lru_cache(maxsize=1024)
def _plain(markdown: str) -> str:
    pieces = []
    for block in _parser().parse(markdown):
        pieces += [_SIGNS.get(part.type, part.content) for part in block.children or [block]] + [" "]
    return " ".join("".join(pieces).split())
