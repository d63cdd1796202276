"""Sentences for what a deck check found."""

from datetime import date

from app.cards.decks.findings import Finding, FindingKind, Section
from app.cards.decks.limit_list import LimitList
from app.wording.cards import card_name
from app.wording.grammar import all_of, in_series, one_of, say
from app.wording.language import N_, _

_SECTIONS = {Section.MAIN: N_("Main Deck"), Section.EXTRA: N_("Extra Deck"), Section.SIDE: N_("Side Deck")}
_SENTENCES = {
    FindingKind.UNKNOWN_CARD: N_("“%(written)s” is not a card that we know."),
    FindingKind.BAD_LINK: N_("This ydke:// link is cut off or damaged. Copy it again."),
    FindingKind.BAD_CODE: N_("This deck code is cut off or damaged. Copy it again."),
    FindingKind.TOO_MANY_POINTS: N_("Deck %(deck)s costs %(total)s points, over the cap of %(limit)s."),
    FindingKind.POINTS: N_("Deck %(deck)s costs %(total)s points, within the cap of %(limit)s."),
    FindingKind.BARRED_KIND: N_("%(card)s cannot be played: Genesys has no Link or Pendulum Monsters."),
    FindingKind.FORBIDDEN: N_("%(card)s is Forbidden, but the team has %(total)s (%(counts)s)."),
    FindingKind.OVER_TEAM_LIMIT: N_(
        "%(card)s is limited to %(limit)s for the whole team, but the team has %(total)s (%(counts)s)."
    ),
    FindingKind.TOO_MANY_COPIES: N_(
        "Deck %(deck)s has %(total)s copies of %(card)s, and each duelist may have %(limit)s."
    ),
    FindingKind.TOO_FEW_CARDS: N_(
        "Duelist %(deck)s's %(section)s needs at least %(limit)s cards, and has %(total)s."
    ),
    FindingKind.TOO_MANY_CARDS: N_(
        "Duelist %(deck)s's %(section)s may have at most %(limit)s cards, and has %(total)s."
    ),
    FindingKind.READ_AS: N_("“%(written)s” was read as %(card)s."),
    FindingKind.TITLE: N_("“%(written)s” was read as a title, not a card."),
    FindingKind.TOKEN: N_("%(written)s is a Token of %(card)s, and was not counted."),
    FindingKind.UNRELEASED: N_("The card data says that %(card)s is not yet released in this region."),
}


def section_label(section: Section) -> str:
    return _(_SECTIONS[section])


def finding_text(finding: Finding) -> str:
    counts = [
        say("Deck %(deck)s: %(count)s", deck=deck, count=count) for deck, count in finding.counts.items()
    ]
    sentences = [
        say(
            _SENTENCES[finding.kind],
            card=card_name(finding.card) if finding.card else "",
            section=section_label(finding.section) if finding.section else "",
            deck=in_series(finding.decks),
            counts=in_series(counts),
            total=sum(finding.counts.values()),
            limit=finding.limit,
            written=finding.written,
        )
    ]
    if finding.counted:
        sentences.append(say("That includes %(cards)s.", cards=all_of(map(card_name, finding.counted))))
    if finding.suggestions:
        sentences.append(say("Did you mean %(cards)s?", cards=one_of(map(card_name, finding.suggestions))))
    text = " ".join(sentences)
    if finding.line is None:
        return text
    return say("Deck %(deck)s, line %(line)s: %(text)s", deck=finding.deck, line=finding.line, text=text)


def limit_list_text(limits: LimitList, data_date: date) -> str:
    """Which list was used."""
    if not limits.region:
        return say("Limits are from the uploaded list “%(name)s”.", name=limits.name)
    sentence = N_("Limits are the %(name)s list in the card data imported on %(date)s.")
    return say(sentence, name=limits.name, date=data_date)
