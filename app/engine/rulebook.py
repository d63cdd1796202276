"""Every rule that a reason can cite, in the rule book's order, with where it comes from.

The ids are stored with shared rulings, so none is ever renamed. The words are in `app.wording`.
"""

from enum import StrEnum

from msgspec import Struct


class Section(StrEnum):
    ACTIVATING = "activating"
    ATTACK = "attack"
    DAMAGE_STEP = "damage-step"
    REPLAY = "replay"
    TAG = "tag"
    RESOLVING = "resolving"
    BASICS = "basics"
    CONFLICTS = "conflicts"
    LIMITS = "limits"


class Source(StrEnum):
    KOREAN_ARTICLE = "korean_article"
    SPANISH_ARTICLE = "spanish_article"
    TAG_ARTICLE = "tag_article"
    OCG_BOOK = "ocg_book"
    KONAMI_TIMING = "konami_timing"
    KONAMI_RULE_BOOK = "konami_rule_book"
    KONAMI_PERFECT = "konami_perfect"
    KONAMI_QA = "konami_qa"
    KONAMI_TAG = "konami_tag"
    YUGIPEDIA_REPLAY = "yugipedia_replay"
    YUGIPEDIA_DAMAGE_STEP = "yugipedia_damage_step"
    YUGIPEDIA_NEGATE = "yugipedia_negate"
    YGORGANIZATION = "ygorganization"
    REDDIT_WIKI = "reddit_wiki"
    SIMULATOR = "simulator"
    MODEL = "model"  # standard play or an inference, not checked against an official text
    OLD_TCG_GUIDE = "old_tcg_guide"
    TAG_SUMMARY = "tag_summary"
    WIKI_TAG = "wiki_tag"
    JUDGECALL = "judgecall"  # how this program works, not a rule of the game


class Citation(Struct, frozen=True):
    source: Source
    part: str | None = None  # the source's own section number or heading
    page: int | None = None


class Rule(Struct, frozen=True):
    id: str
    section: Section
    sources: tuple[Citation, ...]


def _korean_article(part: str) -> Citation:
    return Citation(Source.KOREAN_ARTICLE, part)


def _spanish_article(part: str) -> Citation:
    return Citation(Source.SPANISH_ARTICLE, part)


def _tag_article(part: str | None = None) -> Citation:
    return Citation(Source.TAG_ARTICLE, part)


def _book(chapter: str = "战斗阶段流程") -> Citation:
    return Citation(Source.OCG_BOOK, chapter)


def _tcg(page: int) -> Citation:
    return Citation(Source.KONAMI_RULE_BOOK, page=page)


def _ocg(page: int) -> Citation:
    return Citation(Source.KONAMI_PERFECT, page=page)


def _qa(fid: int) -> Citation:
    return Citation(Source.KONAMI_QA, str(fid))


_BASICS = (
    "deck", "start", "winning", "zones", "public", "hand-size", "position", "normal-summon", "revival",
    "changing-position", "attacking", "link", "xyz", "pendulum", "token", "spells", "field-spell", "destroy",
    "equipped", "owner",
)  # fmt: skip
_BASICS_STATED_IN_PART = ("summon-kinds", "materials", "no-chain", "cost", "field", "searching", "damage")
_CONTENTS: dict[Section, dict[str, list[Citation | Source]]] = {
    Section.ACTIVATING: {
        "chain.spell-speed": [_tcg(44), _book("基本用语")],
        "act.open-state": [Source.KONAMI_TIMING],
        "act.location": [_ocg(122), _ocg(124), _book("诱发类效果")],
        "act.set-this-turn": [_tcg(30), _ocg(120), _ocg(122)],
        "act.quick-play-hand": [_tcg(29), _ocg(115), _ocg(120)],
        "act.once-per-turn": [_book("卡片·效果的发动"), _book("基本用语")],
        "act.condition": [_book("基本用语")],
        "act.cost": [_ocg(131), _ocg(132), _book("基本用语")],
        "act.target": [_book("基本用语")],
        "act.prohibited": [_ocg(144), Source.MODEL],
        "act.may-have-to": [_qa(12381), _qa(17215), _qa(20003)],
        "chain.direct-response": [_book("连锁基础")],
        "chain.includes": [_book("灰流丽·星尘龙")],
        "chain.would-destroy": [_book("灰流丽·星尘龙")],
        "chain.resolve": [_book("连锁基础")],
        "chain.response-order": [Source.KONAMI_TIMING, _book("优先权")],
        "trigger.order": [_tcg(50), _ocg(140), _book("诱发类效果")],
        "trigger.missed-timing": [_ocg(136), _book("诱发类效果")],
        "trigger.left-location": [_ocg(110), _tcg(51), _book("诱发类效果"), Source.MODEL],
        "trigger.phase": [_ocg(110), _qa(15329), _qa(18338)],
        "trigger.each-event": [_qa(13083), _qa(23480)],
        "trigger.from-hand": [_ocg(111)],
        "summon.negation-window": [_ocg(101), _ocg(102)],
        "summon.procedure": [_tcg(36), _ocg(97), _ocg(99), _ocg(103)],
        "summon.proper": [_ocg(96), _qa(16940), _qa(17687)],
        "summon.zones": [_ocg(97), _ocg(99), Source.MODEL],
        "turn.sequence": [_tcg(34), _tcg(40)],
        "turn.duration": [Source.MODEL],
    },
    Section.ATTACK: {
        "attack.declare": [_book()],
        "attack.target": [_book()],
        "attack.declaration-window": [_book()],
        "attack.stopped": [_book()],
        "ds.sequence": [_korean_article("1"), _book()],
        "ds.doomed": [_book()],
        "battle.calculation": [_book()],
        "battle.damage-order": [_book()],
    },
    Section.DAMAGE_STEP: {
        "ds.closed": [_korean_article("2"), Source.REDDIT_WIKI],
        "ds.counter-trap": [_korean_article("2.1")],
        "ds.negate-activation": [_korean_article("2.2")],
        "ds.atk-def": [_korean_article("2.3"), _book()],
        "ds.text-allows": [_korean_article("2.3"), _korean_article("2.4")],
        "ds.mandatory": [_korean_article("2.5")],
        "ds.battle-trigger": [_korean_article("2.6"), _book()],
        "ds.self-trigger": [_korean_article("2.7"), _book()],
        "ds.flip": [_korean_article("2.8")],
        "ds.continuous": [_korean_article("2")],
        "ds.other-card-trigger": [_korean_article("2.7"), _book()],
        "ds.excluded-by-text": [_korean_article("2"), Source.REDDIT_WIKI],
        "ds.exception": [
            _korean_article("2.2"),
            _korean_article("2.3"),
            _book(),
            Source.YUGIPEDIA_DAMAGE_STEP,
        ],
        "ds.one-chain": [_korean_article("4.1"), _book()],
        "ds.further-chains": [_korean_article("4.1"), _book()],
        "ds.forced-calculation": [_korean_article("4.3"), _book()],
        "ds.battler-left": [_korean_article("4.4"), _book()],
    },
    Section.REPLAY: {
        "replay.count-changed": [_spanish_article("Causa"), _book()],
        "replay.target-illegal": [_spanish_article("Causa"), Source.YUGIPEDIA_REPLAY, _book()],
        "replay.gains-direct": [_spanish_article("Causa")],
        "replay.no-cause": [_tcg(39), _book(), Source.MODEL],
        "replay.redirect": [_book(), Source.SIMULATOR],
        "replay.timing": [_spanish_article("Causa"), _book()],
        "replay.damage-step": [_spanish_article("Causa"), _korean_article("4.2")],
        "replay.choices": [_spanish_article("Función")],
        "replay.not-declaration": [_spanish_article("Función"), _book()],
        "replay.cancelled": [_spanish_article("Función")],
        "replay.history": [_spanish_article("Historia")],
    },
    Section.TAG: {
        "tag.seats": [_tag_article(), _tag_article("1")],
        "tag.zones": [_tag_article(), Source.KONAMI_TAG],
        "tag.lp": [_tag_article()],
        "tag.talk": [_tag_article(), _tag_article("4")],
        "tag.shared-gy": [_tag_article()],
        "tag.shared-material": [_tag_article(), _tag_article("4")],
        "tag.own-extra": [_tag_article(), _tag_article("5")],
        "tag.own-cards": [_tag_article(), _tag_article("4")],
        "tag.fast-effects": [_tag_article("3")],
        "tag.attack": [_tag_article("1"), _tag_article("2"), Source.MODEL],
        "tag.response-order": [_tag_article("3"), Source.MODEL],
        "tag.trigger-order": [_tag_article("3"), Source.MODEL],
        "tag.turn-count": [_tag_article("3")],
        "tag.owner": [_tag_article("4"), _tag_article("5")],
        "tag.deck-limits": [_tag_article()],
        "tag.match": [_tag_article("1"), _tag_article("5")],
        "tag.opponent-field": [_tag_article("4"), Source.MODEL],
        "tag.opponent-hand": [_tag_article("4")],
        "tag.both-players": [_tag_article("4")],
        "tag.everyone": [_tag_article("4")],
        "tag.you-team": [_tag_article("4")],
        "tag.you-self": [_tag_article("4")],
        "tag.restriction": [_tag_article("4")],
    },
    Section.RESOLVING: {
        "resolve.outcome": [_ocg(142), Source.JUDGECALL],
        "resolve.destroy": [_book("连锁基础"), Source.YUGIPEDIA_NEGATE],
        "resolve.stay-face-up": [_ocg(118), _ocg(121), _ocg(125), Source.YUGIPEDIA_NEGATE],
        "resolve.negate-activation": [_book("无效")],
        "resolve.negate-effect": [_book("无效")],
        "resolve.negated-monster": [_book("无效")],
        "resolve.same-name": [_book("无效")],
        "resolve.negated-negation": [_book("连锁基础")],
        "resolve.target": [_book("基本用语"), Source.YGORGANIZATION, Source.REDDIT_WIKI],
        "resolve.this-card": [_book("基本用语")],
        "resolve.unaffected": [_book("卡片的抗性")],
        "resolve.cost-paid": [_book("基本用语")],
        "resolve.conjunction": [_ocg(143), _qa(10588), Source.REDDIT_WIKI],
        "resolve.condition": [Source.YGORGANIZATION],
        "resolve.replacement": [_ocg(109), _ocg(144), _qa(6175)],
        "resolve.no-change": [_qa(12537), _qa(12944), _qa(23956)],
        "resolve.decision": [_ocg(127), Source.MODEL],
    },
    Section.BASICS: {
        **{f"basics.{name}": [Source.KONAMI_RULE_BOOK] for name in _BASICS},
        **{f"basics.{name}": [Source.KONAMI_RULE_BOOK, Source.MODEL] for name in _BASICS_STATED_IN_PART},
        **{f"basics.{name}": [Source.MODEL] for name in ("new-card", "protection")},
        "basics.tribute": [_ocg(131), Source.MODEL],
        "basics.equip": [_ocg(118), _qa(8647), _qa(19484), _qa(19485)],
        "basics.trap-monster": [_qa(10921), _qa(11847), _qa(17153)],
        "basics.as-it-was": [_qa(7657), _qa(12383), _qa(22301)],
        "basics.face-down": [_ocg(105), _qa(20970), _qa(23476)],
    },
    Section.CONFLICTS: {
        "conflict.one-chain": [_korean_article("4.1"), _book(), Source.OLD_TCG_GUIDE, Source.SIMULATOR],
        "conflict.battler-left": [_korean_article("4.4"), _book(), Source.SIMULATOR],
        "conflict.cannot-attack": [
            _spanish_article("Causa"),
            Source.YUGIPEDIA_REPLAY,
            _book(),
            Source.SIMULATOR,
        ],
        "conflict.gains-direct": [
            _spanish_article("Causa"),
            Source.YUGIPEDIA_REPLAY,
            _book(),
            Source.SIMULATOR,
        ],
        "conflict.tag-zones": [_tag_article(), Source.KONAMI_TAG, Source.TAG_SUMMARY, Source.MODEL],
        "conflict.tag-your-hand": [_tag_article(), _tag_article("4"), Source.KONAMI_TAG, Source.TAG_SUMMARY],
        "conflict.tag-opponent-gy": [_tag_article("4"), Source.TAG_SUMMARY],
        "conflict.tag-honest": [_tag_article("3")],
        "conflict.tag-match": [_tag_article("1"), Source.TAG_SUMMARY],
        "conflict.tag-ocg": [_tag_article(), Source.WIKI_TAG],
    },
    Section.LIMITS: {
        "note.correction": [Source.JUDGECALL],
        "reader.unread": [Source.JUDGECALL],
    },
}

RULES: dict[str, Rule] = {
    rule_id: Rule(
        rule_id, section, tuple(Citation(cited) if isinstance(cited, Source) else cited for cited in sources)
    )
    for section, rules in _CONTENTS.items()
    for rule_id, sources in rules.items()
}

# The rules that each disagreement is about.
DISPUTES = {
    "conflict.one-chain": ("ds.one-chain", "ds.further-chains"),
    "conflict.battler-left": ("ds.battler-left",),
    "conflict.cannot-attack": ("attack.stopped", "replay.target-illegal"),
    "conflict.gains-direct": ("replay.gains-direct",),
    "conflict.tag-zones": ("tag.zones",),
    "conflict.tag-your-hand": ("tag.you-team", "tag.you-self"),
    "conflict.tag-opponent-gy": ("tag.opponent-hand",),
    "conflict.tag-honest": ("tag.fast-effects",),
    "conflict.tag-match": ("tag.match",),
    "conflict.tag-ocg": ("tag.seats",),
}
