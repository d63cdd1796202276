"""What kind of question an outline is, and which card it is about."""

import re

from app.ask.harms import read_fate, read_protection, read_summon
from app.ask.lone_card import read_one_card
from app.ask.ordering import told_chain, used_in_order
from app.ask.question import (
    ASKER,
    OPPONENT,
    RESULT,
    Attack,
    Edge,
    Fact,
    Manner,
    Part,
    Question,
    Sense,
    Topic,
)
from app.ask.roles import ADVERBS, CARD, DESCRIBED, VALUE, Roles
from app.ask.setting_off import read_aftermath, read_missed_timing
from app.ask.staging.abilities import only_answers_links
from app.cards.model import Tag
from app.effects.terms import DAMAGE_STEP, WINDOWS, Phase, Position
from app.engine.situation import RuleSet

_MANNERS = {
    Manner.MATERIAL: r"materials?|synchro|link|fusion",
    Manner.COST: r"cost|discard",
    Manner.TRIBUTED: r"tribute",
    Manner.SUMMONED: r"summon(?:ed)?|revive",
    Manner.DESTROYED: r"destroy(?:ed)?|sent|leaves?|left|banish(?:ed)?|removed?|bounced?|gone",
}
_USE = r"use|used|chain|legal|trigger|triggers|work|negate|stop|negated"
_GOES_ON = (
    rf"attack {ADVERBS}(?:continues?|resolve|go(?:es)? on|connects?|happen|hits?|proceeds?|negate|stop"
    rf"|ends?|is negated)"
    r"|(?:negate|stop|continue|finish|redirect) (?:the|an|his|my|that|a direct) attack|keep attack"
)


def read_question(outline: str, parts: list[Part], rules: RuleSet) -> Question:
    roles = Roles(outline, parts)
    question = Question(parts, rules=RuleSet(said[0]) if (said := roles.says("ocg|tcg")) else rules)
    _read_moment(question, roles)
    question.attack = roles.attack()
    roles.read_aims(question.attack)
    question.says_chain = bool(roles.says("chain"))
    question.says_negate = bool(roles.says("negated?"))
    question.expects_no = bool(roles.says(r"why (?:cant|not|does|wasnt|isnt)"))
    question.tells_a_claim = bool(roles.says("is (?:opp|that|this) (?:right|correct|true|wrong)"))
    question.says_discard = bool(roles.says("discard"))
    question.asks_when = bool(roles.says(r"^when|when (?:in|during|exactly|can|is|does)"))
    question.manner = next((manner for manner, cue in _MANNERS.items() if roles.says(cue)), None)
    question.strangers = [] if question.attack else roles.strangers()
    for read in _READERS:
        if topic := read(question, roles):
            question.topic = topic
            break
    return question


def _read_moment(question: Question, roles: Roles) -> None:
    moments = re.findall(r"@(\w+)", roles.outline)
    named = [window for window in WINDOWS if window in moments]
    if "damage_step" in moments and not DAMAGE_STEP.intersection(named):
        named += [window for window in WINDOWS if window in DAMAGE_STEP]
    question.windows = tuple(named)
    question.phase = next((phase for phase in Phase if phase in moments), None)
    if turn := roles.says(r"(my|his) (?:own )?(?:turn|@main[12]|@end|@draw|@standby|@battle)"):
        question.turn = ASKER if turn[1] == "my" else OPPONENT
    elif roles.says("opp turn"):
        question.turn = OPPONENT
    if roles.says(r"when[^,]* last|last (?:time|chance|moment|point|window|opportunity)"):
        question.edge = Edge.LAST
    elif roles.says(r"when[^,]* first(?! effect)|first (?:time|chance|moment|point|window)"):
        question.edge = Edge.FIRST


def _bystanders(question: Question) -> list[Part]:
    battlers = (question.attack.attacker, question.attack.defender) if question.attack else ()
    return [part for part in question.parts if part not in battlers]


def _tag(question: Question, roles: Roles) -> Topic | None:
    seat = roles.says("[12][ab]")
    question.is_tag = bool(seat or roles.says("tag|partner"))
    if not question.is_tag or not question.parts:
        return None
    question.tag_seat = seat[0].upper() if seat else question.tag_seat
    if user := roles.first(rf"(?:can|cant) (?:my )?partner {ADVERBS}(?:use |chain |flip )?{CARD}"):
        user.is_partners, user.seat, question.turn = True, ASKER, question.turn or ASKER
        if len(question.parts) == 1:
            question.asked = user
            return Topic.ACTIVATION
    if not user and roles.says(r"(?:tribute|i use) (?:my )?partner|partner[^,]* materials?|when last"):
        return Topic.RULE
    is_wording = roles.says("who|whose|which|both|partner") or not (question.windows or question.says_chain)
    if user or not is_wording or (len(question.parts) > 1 and not roles.says("who|whose|which")):
        return None
    question.asked = roles.first(rf"(?:from|for|with|off|by|of) {CARD}") or question.parts[0]
    return Topic.TAG


def _replay(question: Question, roles: Roles) -> Topic | None:
    tells_an_attack = question.attack and _bystanders(question)
    is_replay = roles.says("replay") or (tells_an_attack and roles.says("(?:to|can opp|can i) attack again"))
    if not is_replay and not (roles.says(_GOES_ON) and question.parts):
        return None
    if question.attack is None:
        question.attack = Attack(direct=bool(roles.says("direct")))
        roles.read_aims(question.attack)
    others = [part for part in _bystanders(question) if not part.is_token]
    afterwards = roles.says(
        r"(?:after|during|on|in|off|following|to(?= a| the)|against) (?:(?:a|an|the|attack|his|my|opp"
        r"|i) ){0,3}replay"
        rf"|replay[^A-H]* (?:can|cant) (?:i|opp) {ADVERBS}(?:use |flip |chain )?{CARD}"
        rf"|replay[^A-H]* is {CARD} {ADVERBS}legal"
        rf"|^(?:a )?replay (?:, |and )?then {CARD}|the replay attack"
        r"|when the attack is replay|replay counts? as"
        rf"|^(?:a )?replay [^A-H]*{CARD} {ADVERBS}(?:use|legal|work)"
    )
    if is_replay and afterwards and others:
        question.asked = roles.asked(others) or others[-1]
        question.links = [part for part in others if part is not question.asked]
        return Topic.AFTER_REPLAY
    question.summoned = roles.first(rf"(?:i|opp) (?:special )?summon {CARD}", among=others)
    # A target that pays for a card has left, whatever the card then does.
    is_spent = roles.says("tribute (?:it|the (?:attack )?target|the monster)")
    question.links = [] if is_spent else used_in_order(question, roles, others)
    question.summoner = roles.player_who("(?:special )?summon")
    if not question.parts and roles.says("switch(?:ed)?|position|flipped"):
        return Topic.RULE
    if is_replay:
        return Topic.REPLAY
    question.sense = Sense.STOPPED if roles.says("negated?|stop|ends?") else Sense.GOES_THROUGH
    return Topic.ATTACK_GOES_ON


def _attack_allowed(question: Question, roles: Roles) -> Topic | None:
    monster = rf"(?:{VALUE} )?monsters?|(?:xyz|synchro|fusion|link)(?: monsters?)?"
    subject = rf"(?:i|opp|{DESCRIBED}(?:[A-H]|it|{monster}))"
    may_attack = (
        rf"(?:can|cant) (?:{subject} )?{ADVERBS}(?:attack|is attacked)"
        r"|legal to attack|attack(?: direct)? legal"
    )
    if not (question.attack and question.parts and roles.says(may_attack)):
        return None
    question.present = _bystanders(question)
    if roles.says(rf"attack {DESCRIBED}(?<=other )monster"):
        question.attack.defender_position = question.attack.defender_position or Position.ATTACK
    question.is_whole_board = bool(roles.says("my only monster|no other monsters?"))
    if (attacker := question.attack.attacker) and roles.says(r"after (?:it |i )?used?\b[^A-H]* effect"):
        attacker.was_used, attacker.does = True, attacker.does or roles.deed()
    return Topic.ATTACK


def _battle(question: Question, roles: Roles) -> Topic | None:
    attack = question.attack
    if not attack or not (question.parts or None not in (attack.attacker_value, attack.defender_value)):
        return None
    others = _bystanders(question)
    asks_result = roles.says(r"what happen|who|how much|damage|destroyed|survives?|happen$|take|lose")
    asks_use = roles.says(
        rf"(?:can|cant|does|is|why)\b[^,]*?\b(?:{_USE})|(?:can|cant) (?:i|opp) {ADVERBS}[A-H]|when can"
    )
    if asks_use or (
        others and not asks_result and not roles.says(rf"(?:i|opp|and) (?:use|chain|flip) {CARD}")
    ):
        return None
    question.present = [part for part in roles.present() if part in others]
    question.links = used_in_order(question, roles, [part for part in others if part not in question.present])
    return Topic.BATTLE


def _several_cards(question: Question, roles: Roles) -> Topic | None:
    if len(question.parts) < 2:
        return None
    if roles.says(rf"(?:what|which|who) (?:\w+ ){{1,2}}first|with {CARD} on it"):
        return Topic.UNCLEAR
    if payer := _whose_cost(roles):
        question.asked, question.fact = payer, Fact.REFUNDED if roles.says("back") else Fact.STAYS_PAID
        return Topic.FACT
    fate = roles.first(
        rf"(?:does|can) {CARD} (?:effect )?{ADVERBS}(?:resolve|fizzle|get (?:its|the) effect)",
        rf"does {CARD} (?:effect )?(?:still|work (?:if|when|after))",
        rf"is {CARD} (?:effect )?{ADVERBS}negated(?! by)",
    )
    standing = roles.present()
    used = [part for part in _bystanders(question) if part not in standing]
    if (len(used) > 2 or roles.says("[A-H] chain to")) and (chain := told_chain(roles, used)):
        *question.links, question.asked = chain
        question.present = standing
        is_about_the_first = len(chain) > 2 and roles.says(r"(?:does|is) it|does (?:i|opp) still")
        return _legality_or_outcome(question, roles, fate or (chain[0] if is_about_the_first else None))
    candidates = [part for part in question.parts if part is not fate]
    asked = roles.asked([part for part in candidates if part not in standing]) or roles.asked(candidates)
    if not asked and (answered := roles.answered(candidates)) and len(candidates) == 2:
        asked = next(part for part in candidates if part is not answered)
    question.present = [part for part in standing if part is not asked]
    question.summoned = roles.first(
        rf"(?:summon|summoned|summon of) {CARD}",
        rf"{CARD} (?:is )?(?:normal |special )?summon(?:ed)?(?! effect)",
    )
    if question.summoned and not question.summoned.known.card.is_monster:  # It is what summons.
        question.summoned.effect, question.summoned = RESULT, None
    if question.summoned and (question.summoned is asked or question.summoned.means_effect):
        question.summoned = None
    told = [part for part in _bystanders(question) if part is not asked and part not in question.present]
    if asked:
        # What the asked card is used on is what it answers, and no bystander.
        question.links = used_in_order(question, roles, told)
        if not question.links and not question.present and question.attack:
            battlers = [part for part in question.parts if part is not asked]
            question.links = [part for part in battlers if _is_answered(part, asked, roles)][:1]
    else:
        question.links = used_in_order(question, roles, told)
        if len(question.links) < 2 <= len(told):
            question.links = told
        if fate in question.links and not roles.numbered_links():
            question.links.sort(key=lambda part: part is not fate)
        question.either_order = len(question.parts) == 2 and not roles.says(
            r"use|used|chain|flip|cl\d|on|done"
        )
        question.either_order &= not fate and not question.attack and not question.present
        asked = question.links.pop() if question.links else question.parts[-1]
        question.present = [part for part in question.present if part is not asked]
    question.asked = asked
    for part in question.links[:1]:
        part.pays_with_itself = bool(roles.says("tribute (?:it|itself)"))
    return _legality_or_outcome(question, roles, fate)


def _whose_cost(roles: Roles) -> Part | None:
    """In "if A is negated, do I still discard?", A, provided that discarding is its cost."""
    said = roles.says(
        r"does i still (?:have to )?(pay|discard|banish|tribute|detach|send)|get (?:\w+ ){1,2}back"
    )
    payer = roles.first(
        rf"{CARD} is (?:[A-H] done|negated)", rf"(?:negate|[A-H] done|(?:i|opp) [A-H]) {CARD}"
    )
    costs = (cost for effect in payer.known.reading.effects for cost in effect.costs) if payer else ()
    return payer if said and any(said[1] in ("pay", None) or cost.verb == said[1] for cost in costs) else None


def _is_answered(battler: Part, asked: Part, roles: Roles) -> bool:
    """Whether the question is about the battling monster's effect, and not about the attack."""
    if not any(effect.activates for effect in battler.known.reading.effects):
        return False
    if battler.means_effect or battler in roles.each(rf"(?:negate|stop|chain to|against|vs) {CARD}"):
        return True
    if only_answers_links(asked.known) or roles.says(
        r"(?:negate|stop|chain to) (?:it|its effect|the effect)"
    ):
        return True
    is_flipped = battler.position is Position.SET or Tag.FLIP in battler.known.card.tags
    is_its_own_moment = is_flipped or roles.says("attacked|destroyed")
    return bool(is_its_own_moment and roles.says(rf"chain|why cant|[A-H] (?:on )?(?:it|{CARD})"))


def _legality_or_outcome(question: Question, roles: Roles, fate: Part | None) -> Topic:
    question.about = fate if fate in question.links else None
    if (
        roles.says(r"(?:can|cant) (?:i|opp) (?:still )?use (?:another|a second|it again)")
        and len(question.links) == 1
    ):
        return Topic.SECOND_COPY
    if fate:
        question.sense = Sense.STOPPED if roles.says("negated|fizzles?") else Sense.GOES_THROUGH
    elif roles.says(
        rf"does (?:it|that) {ADVERBS}(?:resolve|work)|does (?:i|opp) still (?:summon|search|draw|get|add)"
    ):
        question.sense = Sense.GOES_THROUGH
    elif roles.says(r"negated?|stop|beats?|dodges?|fizzles?") and not roles.says("why cant"):
        question.sense = Sense.STOPPED
    elif not roles.says("happen|resolve|survives?"):
        return Topic.ACTIVATION
    return Topic.OUTCOME


# The first that finds its kind of question decides.
_READERS = (
    _tag, read_missed_timing, read_aftermath, _replay, _attack_allowed, read_protection, _battle, read_summon,
    read_fate, read_one_card, _several_cards,
)  # fmt: skip
