"""How the rule book names its sources. Titles stay in the language they were written in."""

from msgspec import Struct

from app.engine.rulebook import Source
from app.wording.language import N_, _


class Work(Struct, frozen=True):
    title: str | None
    about: str
    url: str | None = None


_EXCERPTS = N_("A community page, read in excerpts.")
_KONAMI = N_("Konami's own page. Only its opening was read.")

_WORKS = {
    Source.KOREAN_ARTICLE: Work("데미지 스텝", N_("A Korean article on the Damage Step in the OCG.")),
    Source.SPANISH_ARTICLE: Work(
        "Repetición (Yu-Gi-Oh! Wiki en español)", N_("A Spanish article on replays.")
    ),
    Source.TAG_ARTICLE: Work("Como jogar Tag Duel (Kuninory)", N_("A Portuguese article on TCG Tag Duels.")),
    Source.OCG_BOOK: Work("OCG Rule", N_("A Chinese rule book that cites Konami's Q&A.")),
    Source.KONAMI_TIMING: Work(
        "Fast Effect Timing",
        N_("Konami's own page."),
        "https://www.yugioh-card.com/en/play/fast-effect-timing/",
    ),
    Source.KONAMI_RULE_BOOK: Work("Official Rulebook, version 10", N_("Konami's TCG rule book.")),
    Source.KONAMI_PERFECT: Work(
        "Perfect Rulebook 2017", N_("Konami's OCG rule book, read in a fan's English translation.")
    ),
    Source.KONAMI_QA: Work(
        "遊戯王OCGカードデータベース Q&A",
        N_("Konami's OCG rulings, cited by their numbers."),
        "https://www.db.yugioh-card.com/yugiohdb/faq_search.action?request_locale=ja",
    ),
    Source.KONAMI_TAG: Work("Tag Duel", _KONAMI, "https://www.yugioh-card.com/en/play/tagduel/"),
    Source.YUGIPEDIA_REPLAY: Work("Replay (Yugipedia)", _EXCERPTS, "https://yugipedia.com/wiki/Replay"),
    Source.YUGIPEDIA_DAMAGE_STEP: Work(
        "Damage Step (Yugipedia)", _EXCERPTS, "https://yugipedia.com/wiki/Damage_Step"
    ),
    Source.YUGIPEDIA_NEGATE: Work("“Negate” vs. “Destroy” (Yugipedia)", _EXCERPTS),
    Source.YGORGANIZATION: Work(
        "Summary of PSCT (YGOrganization)", _EXCERPTS, "https://ygorganization.com/summary-of-psct/"
    ),
    Source.REDDIT_WIKI: Work("r/Yugioh101 wiki", _EXCERPTS),
    Source.SIMULATOR: Work("ygopro-core", N_("A simulator: a cross-check, with no authority.")),
    Source.MODEL: Work(
        None, N_("Model-labelled: common practice or our own inference. No official text was checked.")
    ),
    Source.OLD_TCG_GUIDE: Work("ygorulings.blogspot.com", N_("A TCG guide from 2010.")),
    Source.TAG_SUMMARY: Work("The Science of Yu-Gi-Oh", N_("A fan summary of later Tag rules.")),
    Source.WIKI_TAG: Work("Tag Duel rules (Yu-Gi-Oh! Wiki)", _EXCERPTS),
    Source.JUDGECALL: Work(None, N_("How this site works; not a rule of the game.")),
}


def work_of(source: Source) -> Work:
    work = _WORKS[source]
    return Work(work.title, _(work.about), work.url)
