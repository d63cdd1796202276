"""A message that stays within Discord's limits, and in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from app.engine.ruling import Verdict
from app.wording.language import _

Message = dict[str, Any]

CONTENT_LIMIT = 2000
TITLE_LIMIT = 256
DESCRIPTION_LIMIT = 4096
LABEL_LIMIT = 80
CUSTOM_ID_LIMIT = 100
_FOOTER_LIMIT = 500  # ours: with the title and description it is under the 6,000 of a whole embed
_PARAGRAPH_LIMIT = 1500
_ROWS = _BUTTONS_A_ROW = 5
_ONLY_FOR_THE_ASKER = 1 << 6
_NO_MENTIONS: Message = {"allowed_mentions": {"parse": []}}
_COLOURS = {Verdict.YES: 0x12663A, Verdict.NO: 0xA81F2D, Verdict.DEPENDS: 0xF2C14E, None: 0x3D33A3}
_SIGNS = re.compile(r"([\\`*_\[\]<>~|#@])")


class Button(NamedTuple):
    label: str
    custom_id: str


def escaped(text: str) -> str:
    return _SIGNS.sub(r"\\\1", " ".join(text.split()))


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def private_message(text: str) -> Message:
    return {"content": clipped(text, CONTENT_LIMIT), "flags": _ONLY_FOR_THE_ASKER, **_NO_MENTIONS}


def answer_message(
    *,
    content: str = "",
    verdict: Verdict | None,
    title: str,
    paragraphs: Iterable[str],
    url: str,
    footer: str,
    buttons: Sequence[Button],
) -> Message:
    """`paragraphs` are Markdown, most telling first."""
    rows = _rows(buttons)
    lacks_a_button = sum(len(row["components"]) for row in rows) < len({each.custom_id for each in buttons})
    embed = {
        "title": clipped(title, TITLE_LIMIT),
        "description": _description(paragraphs, url, is_cut=lacks_a_button),
        "color": _COLOURS[verdict],
        "footer": {"text": clipped(footer, _FOOTER_LIMIT)},
    }
    message = {"content": clipped(content, CONTENT_LIMIT), "embeds": [embed], "components": rows}
    return message | _NO_MENTIONS


def full_answer_link(url: str) -> str:
    return f"[{_('The full answer')}]({url})"


def _description(paragraphs: Iterable[str], url: str, *, is_cut: bool) -> str:
    """The link always fits, and says so when something else did not."""
    link, more = full_answer_link(url), _("There is more than fits here.")
    room = DESCRIPTION_LIMIT - length(f"{more} {link}")
    kept = ""
    for paragraph in filter(None, paragraphs):
        longer = f"{kept}{clipped(paragraph, _PARAGRAPH_LIMIT)}\n\n"
        if length(longer) > room:
            is_cut = True
            break
        kept = longer
    return clipped(f"{kept}{more} {link}", DESCRIPTION_LIMIT) if is_cut else kept + link


def _rows(buttons: Sequence[Button]) -> list[Message]:
    # Discord refuses a whole message in which two buttons have one id.
    unique = {button.custom_id: button for button in buttons if length(button.custom_id) <= CUSTOM_ID_LIMIT}
    shown = [
        {"type": 2, "style": 2, "label": clipped(label, LABEL_LIMIT), "custom_id": custom_id}
        for label, custom_id in unique.values()
    ]
    starts = range(0, len(shown), _BUTTONS_A_ROW)[:_ROWS]
    return [{"type": 1, "components": shown[start : start + _BUTTONS_A_ROW]} for start in starts]
