"""Japanese and Korean noun phrases, in which everything stands before its head."""

from dataclasses import dataclass, field, replace

from app.ask.grammar.tongues.glosses import HEADS, KINDS, NONE, TIMES, Gloss, possessive

_MODIFIERS = KINDS | {"det", "ordinal", "position", "rel", "deed"}
NOMINAL = HEADS | _MODIFIERS | {"num", "it", "counter", "who"}
_THINGS = frozenset({"card", "noun", "it"})


@dataclass(eq=False)
class Nominal:
    head: Gloss = NONE
    owner: Gloss | None = None
    count: Gloss | None = None
    before: list[Gloss] = field(default_factory=list)
    after: list[Gloss] = field(default_factory=list)
    role: str = ""  # what its particle says
    whole: "Nominal | None" = None  # the card in "Sangan's effect"

    @property
    def sort(self) -> str:
        """That of its head, or of the word that stands in for one."""
        if self.head.sort == "counter":
            return "noun"
        return self.head.sort or (self.before[-1].sort if self.before else "num")

    @property
    def is_player(self) -> bool:
        return self.sort in ("player", "who")

    @property
    def is_thing(self) -> bool:
        return self.sort in _THINGS | KINDS | {"aspect", "deed", "det", "ordinal"}

    @property
    def token(self) -> Gloss:
        return next(each for each in (self.head, *self.before, self.count) if each and each is not NONE)

    def words(self, article: str = "a") -> list[Gloss]:
        head, count, before = self.head, [self.count] if self.count else [], self.before
        if head.sort == "counter":
            head = head.saying("one" if before and not count else head.value or "card")
        if head.is_("stat", "level", "rank") and count:
            return [*before, head, *count]
        if count and count[0].value != "1" and head.sort in ("noun", "stat"):
            head = head.saying(head.text + "s") if head.text in ("card", "monster", "material") else head
        if count and count[0].value == "0" and head.sort != "stat":
            count = [count[0].saying("no")]
        if head.sort == "card" and count and count[0].value == "1":
            count = []
        dets = [each for each in before if each.sort == "det"]
        others = [each for each in before if each.sort != "det"]
        opening = self._opening("" if dets or count else article)
        if dets and dets[0].value == "all":
            head = head.saying(head.text + "s") if head.sort == "noun" else head
            opening, dets = [dets[0], *opening], dets[1:]
        return [*opening, *dets, *count, *others, *([head] if head is not NONE else []), *self.after]

    def _opening(self, article: str) -> list[Gloss]:
        if self.whole and self.whole.sort == "it":
            return [self.token.saying("its")]
        if self.whole:
            return [*self.whole.words(), self.token.saying("poss=")]
        if self.owner:
            return [possessive(self.owner)]
        if not article or self.head.text.startswith(("a ", "the ", "it")):
            return []
        if self.head.is_("aspect", "effect") and not (self.before or self.after):
            return [self.head.saying("its")]
        if self.sort in ("zone", "aspect", *TIMES):
            return [self.token.saying("the")]
        needs_one = self.sort in ("noun", "replay", "deed", "ordinal", *KINDS) or article == "no"
        return [self.token.saying(article)] if needs_one else []


Part = Nominal | Gloss


def with_nominals(glosses: list[Gloss]) -> list[Part]:
    """Each noun phrase takes in its particle. Other glosses stay as they are."""
    result: list[Part] = []
    for part in _simple(glosses):
        last = result[-1] if result else None
        if isinstance(part, Gloss) and part.sort == "post":
            if isinstance(last, Nominal) and (not last.role or part.value != "topic"):
                last.role = part.value
            elif isinstance(last, Gloss) and last.sort == "stop" and part.value != "topic":
                result.append(replace(part, text=part.token.word, sort="unknown"))
        elif isinstance(part, Nominal) and isinstance(last, Nominal) and (whole := _joined(last, part)):
            result[-1] = whole
        else:
            result.append(part)
    return result


def _simple(glosses: list[Gloss]) -> list[Part]:
    """Heads with their modifiers and numbers."""
    result: list[Part] = []
    for index, gloss in enumerate(glosses):
        last = result[-1] if result else None
        open_one = last if isinstance(last, Nominal) and last.head is NONE else None
        following = glosses[index + 1] if index + 1 < len(glosses) else NONE
        if gloss.is_("post", "of") and open_one and following.sort in NOMINAL:
            continue
        if gloss.sort not in NOMINAL:
            result.append(gloss)
        elif gloss.is_("det", "only") and isinstance(last, Nominal) and not gloss.has("attributive"):
            last.before.insert(0, gloss)
        elif gloss.sort == "num" and isinstance(last, Nominal) and _is_numbered(last, following):
            last.count = gloss
        else:
            if open_one is None or (gloss.sort == "num" and open_one.count):
                result.append(open_one := Nominal())
            _add(open_one, gloss)
    return result


def _is_numbered(last: Nominal, following: Gloss) -> bool:
    return last.sort == "stat" and not last.count and following.sort != "counter"


def _add(nominal: Nominal, gloss: Gloss) -> None:
    if gloss.sort == "num":
        nominal.count = gloss
    elif gloss.sort in _MODIFIERS:
        nominal.before.append(gloss)
    else:
        nominal.head = gloss


def _joined(left: Nominal, right: Nominal) -> Nominal | None:
    is_a_number = right.count is not None and right.head.sort in ("", "counter")
    if is_a_number and left.role in ("", "subject", "topic", "object") and not left.is_player:
        return _counted(left, right)
    if left.role in ("and", "or") and left.is_thing and right.is_thing:
        return replace(left, after=[*left.after, right.token.saying(left.role), *right.words()], role="")
    if left.role == "aimed" and right.head.is_("window", "attack_declaration"):
        return Nominal(right.head.saying("when"), after=[right.head.saying("i attack"), *left.words()])
    if left.head.is_("player", "1") and not left.role and right.head.is_("player", "1B"):
        return right  # "my partner"
    if left.role not in ("", "of") or right.is_player:
        return None
    if left.is_player:
        said = [each for each in left.before if not each.is_("det", "only") or each.has("attributive")]
        is_owner = left.role == "of" or not (is_a_number or said != left.before or right.sort == "deed")
        return replace(right, owner=left.head, before=[*said, *right.before]) if is_owner else None
    if right.sort in ("aspect", "deed", "stat") and left.is_thing:
        return _part_of(left, right)
    if left.sort == "card" and right.head.is_("noun", "card") and not (right.before or right.count):
        return replace(left, role="")
    return _described(left, right) if right.is_thing else _within(left, right)


def _counted(left: Nominal, number: Nominal) -> Nominal | None:
    if left.sort == "zone":
        return replace(number, after=located(left, "in"), role=left.role)
    if left.count or left.sort in TIMES or (number.head.value == "times" and left.head.value == "effect"):
        return None
    return replace(left, count=number.count, before=[*number.before, *left.before])


def _part_of(whole: Nominal, part: Nominal) -> Nominal | None:
    if part.sort == "stat" and part.count and not whole.role:
        return None
    if whole.sort in ("it", "card"):
        return replace(part, whole=replace(whole, after=[]), after=whole.after)
    if not whole.role and part.head.is_("aspect", "effect"):
        return replace(part, owner=whole.owner, before=[*whole.before, whole.head, *part.before])
    if whole.sort == "aspect" and part.head.is_("aspect", "activation"):
        return replace(whole, role="")
    if not whole.role and whole.sort == "deed":
        return None
    return replace(part, after=[*part.after, part.token.saying("of"), *whole.words()])


def _described(left: Nominal, thing: Nominal) -> Nominal | None:
    if left.sort == "zone" and thing.sort in _THINGS | {"aspect"} | KINDS:
        return replace(thing, after=[*thing.after, *located(left, "in")])
    if left.sort == "stat" and left.count and left.head.value in ("atk", "def", "level", "rank"):
        figure = replace(left, owner=None).words()
        if thing.sort == "card":
            return replace(thing, owner=left.owner, after=[left.head.saying("with"), *figure])
        return replace(
            thing, owner=left.owner, before=[replace(left.head, sort="tag", parts=figure), *thing.before]
        )
    if left.head.sort == "counter" and left.role == "of":
        return replace(thing, count=left.count, before=[*left.before, *thing.before])
    return None


def _within(left: Nominal, right: Nominal) -> Nominal | None:
    if left.is_thing and left.role == "of" and right.head.is_("window", "attack_declaration"):
        return Nominal(
            right.head.saying("when"), after=[*left.words(), right.head.saying("declares an attack")]
        )
    if left.sort == "turn" and right.sort == "phase":
        return replace(right, owner=left.owner)
    return None


def located(zone: Nominal, preposition: str) -> list[Gloss]:
    is_on = preposition == "in" and zone.head.value == "field"
    return [zone.head.saying("on" if is_on else preposition), *zone.words()]
