"""Questions that name no card, which the rule book answers."""

import re

from app.ask.reply import Answer, Kind
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.rulebook import statement_of, title_of

_DAMAGE_STEP = r"@\w*damage"
# The first rule whose cues are all in the outline.
_CUES = (
    ("tag.lp", "tag|partner", r"lp|life"),
    ("tag.turn-count", "tag|partner", "when last|turns"),
    ("tag.attack", "tag|partner", "attack"),
    ("tag.shared-gy", "tag|partner", "gy"),
    ("tag.shared-material", "tag|partner", "tribute|materials?"),
    ("tag.own-extra", "tag|partner", "extra|pendulum"),
    ("tag.talk", "tag|partner", "talk|see|show|look|discuss"),
    ("tag.deck-limits", "tag|partner", "limited|forbidden|copies|deck"),
    ("tag.response-order", "tag|partner", "chain|priority"),
    ("tag.own-cards", "tag|partner", "use"),
    ("tag.seats", "tag|partner"),
    ("replay.damage-step", "replay", _DAMAGE_STEP + r"\w*"),
    ("replay.choices", "replay", "same (?:target|monster)"),
    ("replay.cancelled", "replay", "again|negated?|stop|cancel(?:l?ing)?|not to attack"),
    ("replay.cancelled", "replay", "(?:different|another) attacker|with (?:a different|another)"),
    ("replay.not-declaration", "replay", "@attack_declaration|declare"),
    ("replay.no-cause", "replay", "flipped|position|switch(?:ed)?"),
    ("replay.choices", "replay", "options?|choices?|same|can"),
    ("replay.count-changed", "replay"),
    ("trigger.missed-timing", "miss|when (?:and|or|vs) if|if (?:and|or|vs) when"),
    (
        "ds.battler-left",
        _DAMAGE_STEP + r"\w*|@before_damage_calculation",
        "destroyed|leaves?|removed|banished",
    ),
    ("ds.counter-trap", _DAMAGE_STEP + r"\w*", "counter traps?"),
    ("ds.flip", _DAMAGE_STEP + r"\w*", "flip"),
    ("ds.atk-def", _DAMAGE_STEP + r"\w*", "atk|def|stats?|boost"),
    ("ds.closed", _DAMAGE_STEP + r"\w*", "can|cant|use|legal|chain"),
    ("ds.sequence", _DAMAGE_STEP + r"\w*|@battle_step"),
    ("battle.calculation", "piercing|take damage|(?:same|equal|higher|lower|0) (?:atk|def)"),
    ("attack.target", "attack", "direct"),
    ("attack.declare", "attack", "first turn|turn (?:1|one)|twice|again|defense"),
    ("trigger.order", "segoc|simultaneous(?:ly)?|same time|both (?:my )?triggers"),
    (
        "chain.spell-speed",
        "speeds?|chain (?:\\w+ ){0,4}to (?:an? )?(?:counter trap|flip effect|trigger effect)",
    ),
    ("act.set-this-turn", "set", "turn"),
    ("act.quick-play-hand", "quick use|quickplay", "hand"),
    ("act.once-per-turn", "once per turn|h?opt"),
    ("resolve.destroy", "destroy", "negate"),
    ("summon.procedure", "normal summon", "twice|again|2"),
    ("resolve.unaffected", "unaffected"),
    ("summon.negation-window", "summon", "negate|stop|negation"),
    ("chain.response-order", "priority"),
    ("chain.resolve", "chains?", "resolve|work"),
)


def answer_rule(outline: str) -> Answer | None:
    for rule, *cues in _CUES:
        if all(re.search(rf"(?<![\w@])(?:{cue})(?!\w)", outline) for cue in cues):
            understood = say("The rule: %(title)s.", title=title_of(rule).rstrip("."))
            return Answer(Kind.RULE, understood, Headline(None, statement_of(rule)), rule=rule)
    return None
