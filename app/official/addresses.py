"""Where people read the official sources. Konami's site forbids scraping, so it is only ever linked to."""

_KONAMI = "https://www.db.yugioh-card.com/yugiohdb"
_YGORESOURCES = "https://db.ygoresources.com"


def konami_card(konami_id: int, language: str = "en") -> str:
    return f"{_KONAMI}/card_search.action?ope=2&request_locale={language}&cid={konami_id}"


def konami_notes(konami_id: int) -> str:
    """A card's notes and Q&A, which Konami publishes in Japanese only."""
    return f"{_KONAMI}/faq_search.action?ope=4&request_locale=ja&cid={konami_id}"


def konami_entry(entry_id: int) -> str:
    return f"{_KONAMI}/faq_search.action?ope=5&request_locale=ja&fid={entry_id}"


def ygoresources_card(konami_id: int) -> str:
    return f"{_YGORESOURCES}/card#{konami_id}"


def ygoresources_entry(entry_id: int) -> str:
    return f"{_YGORESOURCES}/qa#{entry_id}"
