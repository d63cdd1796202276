"""Who does what in a question's outline: whose card it is, which attacks, which answers which."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from app.ask.question import ASKER, OPPONENT, RESULT, Attack, Battler, Part, Stranger, across
from app.ask.staging.abilities import stays_in_play
from app.cards.model import CardKind
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.engine.situation import Seat

DESCRIBED = (
    r"(?:(?:my|his|the|a|an|that|this|own|set|faceup|defense|upright|[123]|another|second|other|only|object"
    r"|flipped|effect of|activation of|summon of|copies of) ){0,5}"
)
CARD = rf"{DESCRIBED}([A-H])\b"
STRANGER = (
    rf"{DESCRIBED}(?:monster|token|(?:field |continuous |equip )?spell|(?:continuous )?trap|card|backrow)s?"
)
ADVERBS = (
    r"(?:(?:still|just|then|now|also|even|really|actually|legally|ever|again|not|first"
    r"|legal to|able to|get to) ){0,3}"
)
_ACTS = (
    r"(?:use|used|chain|flip|flipped|have|summon|summoned|normal summon|special summon|set|tribute|discard)"
)
VALUE = r"(?:0|[1-9]\d{2,4})(?: atk)?"
_SEATS = {"i": ASKER, "my": ASKER, "opp": OPPONENT, "his": OPPONENT}
_ORDINALS = {"first": "1", "1st": "1", "second": "2", "2nd": "2", "third": "3", "3rd": "3"}
_ZONES = {"gy": Zone.GRAVEYARD, "hand": Zone.HAND, "pendulum": Zone.PENDULUM, "field": Zone.MONSTER}
_DEEDS = {
    "search": Verb.ADD_TO_HAND,
    "add": Verb.ADD_TO_HAND,
    "bounce": Verb.ADD_TO_HAND,
    "draw": Verb.DRAW,
    "destroy": Verb.DESTROY,
    "destruction": Verb.DESTROY,
    "banish": Verb.BANISH,
    "revive": Verb.SPECIAL_SUMMON,
    "mill": Verb.SEND,
    "negation": Verb.NEGATE_ACTIVATION,
}
_POSITIONS = {"set": Position.SET, "defense": Position.DEFENSE, "upright": Position.ATTACK}


class Roles:
    def __init__(self, outline: str, parts: list[Part]) -> None:
        self.outline = outline
        self.parts = dict(zip(ascii_uppercase, parts, strict=False))
        for letter, part in self.parts.items():
            self._describe(letter, part)

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?<![\w@])(?:{pattern})(?!\w)", self.outline)

    def each(self, pattern: str, text: str | None = None) -> Iterator[Part]:
        """The card that each match of the pattern captures."""
        for match in re.finditer(rf"(?<![\w@])(?:{pattern})(?!\w)", self.outline if text is None else text):
            letters = (group for group in match.groups() if group in self.parts)
            if letter := next(letters, None):
                yield self.parts[letter]

    def first(self, *patterns: str, among: list[Part] | None = None) -> Part | None:
        found = (part for pattern in patterns for part in self.each(pattern))
        return next((part for part in found if among is None or part in among), None)

    def _describe(self, letter: str, part: Part) -> None:
        found = re.search(rf"\b({DESCRIBED}){letter}\b((?: [^,A-H ]+){{0,4}})", self.outline)
        if not found:
            return
        before, after = found[1].split(), found[2]
        part.seat = next((_SEATS[word] for word in before if word in _SEATS), None) or self._holder(letter)
        part.count = next((int(word) for word in before if word.isdigit()), 1)
        if count := re.match(r" ([23])\b(?! times)", after):
            part.count = int(count[1])
        placed = re.match(r"(?: (?:that|which|is|in))*? (set|defense|upright)\b(?! this)", after)
        stances = [*before, placed[1]] if placed else before
        part.position = next((position for word, position in _POSITIONS.items() if word in stances), None)
        if zone := re.match(
            r"(?: effect| is)?(?: (?:in|from))?(?: the| my| his)? (gy|hand|pendulum)\b", after
        ):
            part.zone = _ZONES[zone[1]]
        elif re.match(r"(?: on)? field effect", after):
            part.zone = Zone.MONSTER
        if ordinal := re.match(rf" ({'|'.join(_ORDINALS)}) effect| effect ([1-4])\b", after):
            part.effect = _ORDINALS.get(ordinal[1], ordinal[2])
        if deed := re.match(rf"(?: from| trying to| effect to)? ({'|'.join(_DEEDS)})(?: effect|$)", after):
            part.does = _DEEDS[deed[1]]
        if self.says(
            rf"(?:monster|tokens?) (?:\w+ ){{0,2}}(?:from|by|off|with) {DESCRIBED}{letter}"
            rf"|after {letter} resolve"
        ):
            part.effect = RESULT
        part.is_token = bool(re.match(r" tokens?\b", after))
        part.means_effect = "effect" in before or "effect" in after.split()[:3] or part.does is not None

    def _holder(self, letter: str) -> Seat | None:
        if self.says(rf"is {letter} done") and (victim := self.says(rf"(my|his) [A-H] is {letter} done")):
            return across(_SEATS[victim[1]])
        doer = self.says(rf"(i|opp) {ADVERBS}(?:{_ACTS} |attack (?:direct )?with )?{DESCRIBED}{letter}")
        # In "I attacked, then used A", the player is not named again.
        doer = doer or self.says(rf"(i|opp) (?:(?!i |opp )[^A-H])*(?:then|and) {_ACTS} {DESCRIBED}{letter}")
        return _SEATS[doer[1]] if doer else None

    def deed(self) -> Verb | None:
        """What "the banish effect" does."""
        said = self.says(rf"({'|'.join(_DEEDS)}) effect")
        return _DEEDS[said[1]] if said else None

    def player_who(self, acts: str) -> Seat | None:
        said = self.says(rf"(i|opp)(?= {ADVERBS}{acts})")
        return _SEATS[said[1]] if said else None

    def stranger(self, said: str, holder: str = "") -> Stranger:
        words = [word.removesuffix("s") if word != "his" else word for word in said.split()]
        seat = next((_SEATS[word] for word in (holder, *words) if word in _SEATS), None)
        position = next((_POSITIONS[word] for word in words if word in _POSITIONS), None)
        if words[-1] in ("monster", "token"):
            return Stranger(CardKind.MONSTER, Zone.MONSTER, position, seat, is_token=words[-1] == "token")
        stays = not {"field", "continuous", "equip", "faceup"}.isdisjoint(words)
        kind = CardKind.SPELL if words[-1] == "spell" else CardKind.TRAP
        zone = Zone.FIELD if "field" in words else Zone.SPELL_TRAP
        return Stranger(kind, zone, position or (Position.FACE_UP if stays else Position.SET), seat)

    def strangers(self) -> list[Stranger]:
        """Unnamed cards that a player is said to control."""
        is_elsewhere = r" (?:effect|in (?:(?:my|his|the) )?(?:hand|gy|deck))"
        held = rf"\b(i|opp) (?:already )?have ({STRANGER})\b(?!{is_elsewhere})"
        return [self.stranger(said, holder) for holder, said in re.findall(held, self.outline)]

    def monsters(self, pattern: str, text: str) -> Part | None:
        return next((part for part in self.each(pattern, text) if part.known.card.is_monster), None)

    def attack(self) -> Attack | None:
        if veteran := self.monsters(rf"{CARD} (?:have )?already attacked", self.outline):
            veteran.has_attacked = True
            return _with_seats(Attack(attacker=veteran, direct=bool(self.says("direct"))))
        if passive := self.says(r"(?<!i )(?<!opp )attacked(?! (?:direct|with|my|his|[A-H]))|is attacked"):
            return self._attack_suffered(passive)
        clauses = re.split(r" , | (?:and|but|then|so|while|because) ", self.outline)
        told = [clause for clause in clauses if re.search(r"\battack(?:ed)?\b", clause)]
        if not told:
            return None
        verb = re.search(r"\battack(?:ed)?\b", told[0])
        assert verb
        before, after = told[0][: verb.start()], told[0][verb.end() :]
        after = re.split(r"\b(?:can|cant|does|if|when|what|is there|use|chain|flip|have|under)\b", after)[0]
        doer = rf"{ADVERBS}(?:(?:can|cant|is|to|want|wants|try|tries) ){{0,3}}{ADVERBS}$"
        attack = Attack(direct=bool(self.says("direct")))
        attack.attacker = self.monsters(rf"with {CARD}(?! (?:on the|up|out|faceup))|^ {CARD} into", after)
        attack.defender = self.monsters(
            rf"(?:^ ?(?:to |on )?|{DESCRIBED}[A-H] (?:into|to|on|at) ){CARD}", after
        )
        if not attack.defender and attack.attacker:
            attack.defender = self.monsters(rf"(?<=[A-H] )(?:into|to|on|at) {CARD}", after)
        elif attack.defender is attack.attacker:
            attack.defender = self.monsters(rf"(?:into|to|on|at) {CARD}", after)
        if not attack.defender and re.match(r" it\b", after):
            earlier = self.outline[: self.outline.index(told[0])] + before
            named = [part for part in self.each("([A-H])", earlier) if part.known.card.is_monster]
            is_players = re.search(r"\b(?:i|opp) $", before)
            if named and (len(named) > 1 or attack.attacker or is_players):
                attack.defender = named[-1] if is_players and not attack.attacker else named[0]
        # Korean and Japanese put the verb last, and may drop the object's particle.
        attack.attacker = attack.attacker or self.monsters(rf"^with {CARD}", before)
        marker = "(?:object |to |(?<=[A-H] ))" if attack.attacker else "(?:object|to) "
        if verb_last := re.search(rf"{marker}{CARD} $", before):
            attack.defender = attack.defender or self.monsters(CARD, verb_last[0])
            before = before[: verb_last.start()]
        if not attack.attacker and (subject := re.search(rf"{CARD} {doer}", before)):
            attack.attacker = self.monsters(CARD, subject[0])
        if not attack.attacker and re.search(rf"\bit {doer}", before):
            attack.attacker = self.monsters(r"my ([A-H])", self.outline)
        if player := re.search(rf"\b(i|opp|my|his) (?:{VALUE} )?(?:monster )?{doer}", before):
            attack.seat = _SEATS[player[1]]
        if victim := re.match(r" (?:to )?(i|opp|my|his)\b", after):
            attack.seat = attack.seat or across(_SEATS[victim[1]])
            attack.direct |= victim[1] in ("i", "opp") and bool(re.match(r" \w+(?: with.*)? ?$", after))
        if attack.attacker and re.fullmatch(r" (?:from )?defense ?", after):
            attack.attacker.position = Position.DEFENSE
        elif stance := re.match(rf" {DESCRIBED}?(set|defense)\b| {DESCRIBED}monster (set|defense)", after):
            attack.defender_position = _POSITIONS[stance[1] or stance[2]]
        _read_values(attack, before, after)
        if not attack.seat and self.says("does i take|i take"):
            # Only an attacker takes damage from a monster in Defense Position.
            stands = attack.defender.position if attack.defender else attack.defender_position
            attack.seat = ASKER if stands in (Position.DEFENSE, Position.SET) else OPPONENT
        if attack.attacker and not attack.defender and self.says("each other"):
            attack.defender = Part(attack.attacker.known)
        return _with_seats(attack)

    def _attack_suffered(self, verb: re.Match[str]) -> Attack:
        before, after = self.outline[: verb.start()], self.outline[verb.end() :]
        attack = Attack(direct=bool(self.says("direct")))
        attack.attacker = self.monsters(rf"^ (?:direct )?by {CARD}", after)
        if victim := re.search(r"\b(i|opp|my|his) (?:set )?(?:monster )?(?:is )?$", before):
            attack.seat = across(_SEATS[victim[1]])
        else:
            named = [part for part in self.each(r"([A-H])", before) if part.known.card.is_monster]
            attack.defender = named[-1] if named else None
        if re.search(r"^ (?:while |in )?set\b|^ and (?:is )?flipped", after) and attack.defender:
            attack.defender.position = Position.SET
        return _with_seats(attack)

    def present(self) -> list[Part]:
        """Cards said to be face-up on the field."""
        on_field = (
            r"(?:is )?(?:already )?(?:up|faceup|out|active|in play|on (?:the |my |his )?(?:field|board))"
        )
        standing = [
            *self.each(rf"(?:under|through|despite) {CARD}"),
            *self.each(rf"(?<!use )(?<!chain )\b([A-H]) {on_field}"),
            *self.each(rf"(?:i|opp) (?:already )?have {CARD}(?! (?:set|in|hand))"),
            *self.each(rf"have {DESCRIBED}[A-H](?: \w+)? and {CARD}(?! (?:set|in|hand|attack|use))"),
        ]
        stays = (part for part in standing if part.is_token or stays_in_play(part.known))
        return list(dict.fromkeys(stays))

    def numbered_links(self) -> dict[int, Part]:
        lead_in = r"(?:(?:is|i|opp|use|chain|flip|with) )*"
        before = re.findall(rf"\bcl([1-8]) {lead_in}{CARD}", self.outline)
        after = [
            (n, card) for card, n in re.findall(r"\b([A-H]) (?:(?:as|is|at|on|in) )?cl([1-8])", self.outline)
        ]
        far_after = re.findall(
            rf"\b([A-H]) (?:on|target|to revive|revive) {DESCRIBED}[A-H] (?:as|at) cl([1-8])", self.outline
        )
        found = before if len(before) >= len(after) else after
        return {int(n): self.parts[card] for n, card in (*found, *((n, card) for card, n in far_after))}

    def read_aims(self, attack: Attack | None) -> None:
        """Notes what each card is used on: "A on B", "A targeting the attacker"."""
        onto = r"(?:on|onto|target|at|to target|to destroy|to revive|revive|to summon|summon|for|and revive)"
        for letter, part in self.parts.items():
            said = rf"{letter}(?: done)?(?: effect)?(?: (?:as |at )?cl\d)? "
            if other := self.first(
                rf"{said}{onto} {CARD}", rf"{CARD} is {letter} done", rf"(?:i|opp) {said}{CARD}(?= ,)"
            ):
                part.aimed_at = other if other is not part else None
            elif attack:
                part.aimed_at = self._battler_meant(letter, attack)

    def _battler_meant(self, letter: str, attack: Attack) -> Battler | Part | None:
        said = self.says(
            rf"{letter}(?: done)? "
            r"(?:(?:on|target|to|and|destroy|tribute|bounce|flip|return|banish|switch) ){0,3}"
            r"(it|(?:the|his|my) other|another|the attack(?:er| monster)"
            r"|(?:the )?(?:attack )?target|the (?:defender"
            r"|defense monster)|my|his)"
            r"(?! turn| attack\b(?! target| monster))"
        ) or self.says(
            rf"(?:destroy|bounce|flip|tribute|banish|switch) "
            rf"(it|(?:my|his|the) attack target|my|his|the attacker) [^,]*with {letter}"
        )
        if not said or said[1] == "it":
            return None if not said else attack.defender or attack.attacker or self._last_unnamed(attack)
        if said[1].endswith("other"):
            return Battler.BYSTANDER
        if said[1] in _SEATS:
            return Battler.ATTACKER if _SEATS[said[1]] == (attack.seat or OPPONENT) else Battler.DEFENDER
        return Battler.ATTACKER if re.search("attacker|attack monster", said[1]) else Battler.DEFENDER

    def _last_unnamed(self, attack: Attack) -> Battler:
        has_object = self.says(rf"attack {DESCRIBED}monster|is attacked") and not attack.direct
        return Battler.DEFENDER if has_object else Battler.ATTACKER

    def asked(self, among: list[Part]) -> Part | None:
        """The card whose use is in question."""
        does = r"(?:can|cant|does|should)"
        return self.first(
            rf"(?:negate|stop|chain to|chain|hit|destroy|banish|target|dodge|flip|save|protect) [^,]*?"
            rf"\b(?:with|use) {CARD}(?! (?:is )?(?:up|out|on the|faceup))(?= ?$| ,| (?:in|during|on|at"
            rf"|when|if|ocg|tcg))",
            rf"{does} (?:i|opp) {ADVERBS}(?:(?:use|chain|flip|discard|summon|special summon"
            rf"|trigger) )?{CARD}",
            rf"(?:negated|hit|destroyed|banished|chain|target) (?:to )?(?:by|with) {CARD}",
            r"(?:is|get) ([A-H]) done",
            rf"([A-H]) done {CARD}",
            rf"chain {CARD} (?:to|on|onto) {CARD}",
            rf"([A-H]) attack [^,]*,? {does} it",
            rf"(?:can|cant) {ADVERBS}(?:use|chain) {CARD}",
            rf"(?:can|cant) {CARD}",
            rf"with {CARD}",
            rf"{CARD} (?:effect )?{ADVERBS}(?:legal|can|cant|negate|stop|hit|beat|beats|work|trigger|dodge)",
            rf"(?:is|does) {CARD} {ADVERBS}(?:chain|destroy|banish|protect|save|affect)",
            rf"^(?:use|chain) {CARD}",
            r"object ([A-H]) (?:chain|use)",
            rf"(?<!to )([A-H]) {DESCRIBED}[A-H]",
            among=among,
        )

    def answered(self, among: list[Part]) -> Part | None:
        """The card that another is used on."""
        return self.first(rf"(?:to|on|onto|against|after|negate|stop) {CARD}", among=among)


def _read_values(attack: Attack, before: str, after: str) -> None:
    """ "My 2500 attacks his 2000 DEF monster"."""
    own = re.search(rf"\b({VALUE}) (?:monster )?$", before) or re.search(
        rf"with {DESCRIBED}({VALUE})\b", after
    )
    if own and not attack.attacker:
        attack.attacker_value = int(own[1].split()[0])
    if not attack.defender and (other := re.match(rf" {DESCRIBED}({VALUE})\b( def\b)?", after)):
        attack.defender_value = int(other[1].split()[0])
        attack.defender_position = attack.defender_position or (Position.DEFENSE if other[2] else None)


def _with_seats(attack: Attack) -> Attack:
    if attack.attacker and attack.attacker.seat:
        attack.seat = attack.attacker.seat
    elif attack.defender and attack.defender.seat:
        attack.seat = across(attack.defender.seat)
    if attack.defender:
        attack.direct = False
        attack.defender_position = attack.defender.position or attack.defender_position
    return attack
