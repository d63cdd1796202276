"""An answer as text to paste in a forum or a chat."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from app.engine.situation import RuleSet
from app.web.rendering import day
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.language import _

_MOST_REASONS = 4
_MARKDOWN_SIGNS = re.compile(r"([\\`*_\[\]<>~|^&#@])")


class Summary(NamedTuple):
    headline: Headline
    rules: RuleSet
    data_date: date | None
    url: str
    question: str = ""
    sources: Sequence[tuple[str, str]] = ()  # official pages: a label and an address

    @property
    def proof(self) -> list[tuple[str, str | None]]:
        reasons = (*self.headline.reasons[:_MOST_REASONS], *self.headline.assumes[:_MOST_REASONS])
        lines = (("" if self.headline.spells_out(one) else one.text, one.quote) for one in reasons)
        return list(filter(any, dict.fromkeys([(self.headline.detail, None), *lines])))

    @property
    def small_print(self) -> str:
        dated = [say("Card data imported on %(date)s.", date=day(self.data_date))] if self.data_date else []
        return " ".join(
            [say("%(rules)s rules.", rules=self.rules.upper()), *dated, _("The Head Judge's call is final.")]
        )

    @property
    def description(self) -> str:
        return " ".join(
            filter(None, [self.question, *(text for text, _quote in self.proof[:2]), self.small_print])
        )


def as_plain(summary: Summary) -> str:
    proof = (f"- {line}" for line in _proof_lines(summary, _one_line, "“{}”"))
    sources = (f"{_one_line(label)}: {address}" for label, address in summary.sources)
    lines = [summary.question, summary.headline.text, *proof, *sources, summary.small_print, summary.url]
    return "\n".join(filter(None, lines))


def as_markdown(summary: Summary) -> str:
    proof = "\n".join(f"- {line}" for line in _proof_lines(summary, _markdown, "*“{}”*"))
    ending = f"{summary.small_print} [judgecall]({summary.url})"
    opening = [_markdown(summary.question), f"**{_markdown(summary.headline.text)}**"]
    sources = " · ".join(f"[{_markdown(label)}]({address})" for label, address in summary.sources)
    return "\n\n".join(filter(None, [*opening, proof, sources, ending]))


def as_bbcode(summary: Summary) -> str:
    items = [f"[*]{line}" for line in _proof_lines(summary, _bbcode, "[i]“{}”[/i]")]
    proof = ["[list]", *items, "[/list]"] if items else []
    ending = f"{summary.small_print} [url={summary.url}]judgecall[/url]"
    opening = [_bbcode(summary.question), f"[b]{_bbcode(summary.headline.text)}[/b]"]
    sources = " · ".join(f"[url={address}]{_bbcode(label)}[/url]" for label, address in summary.sources)
    return "\n".join(filter(None, [*opening, *proof, sources, ending]))


def _proof_lines(summary: Summary, escape: Callable[[str], str], quoting: str) -> list[str]:
    return [
        " ".join(filter(None, [escape(text), quote and quoting.format(escape(quote))]))
        for text, quote in summary.proof
    ]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _markdown(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\1", _one_line(text))


def _bbcode(text: str) -> str:
    """BBCode has no escape that every forum knows, so brackets become their full-width twins."""
    return _one_line(text).replace("[", "［").replace("]", "］")
