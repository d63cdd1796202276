"""Lasting clauses: a continuous sentence, or what a resolution leaves in force."""

import dataclasses
import re
from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Modifier
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, CardFilter, Ref
from app.effects.terms import Party
from app.reader.lasting import (
    activation_bans,
    attacks,
    bans,
    damage,
    negation,
    protection,
    stats,
    summoning,
    ties,
    traits,
)
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, PLAYER, PLAYERS, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import excepting, read_affected
from app.reader.lasting.frame import Frame, closings, openings
from app.reader.lasting.paraphrases import LASTING, paraphrased
from app.reader.lasting.table import Table, joined, without
from app.reader.nouns.antecedents import antecedent
from app.reader.nouns.filters import SOME_EARLIER_CARDS
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

# Importing a topic enters its rules in the tables.
TOPICS = (activation_bans, attacks, bans, damage, negation, protection, stats, summoning, ties, traits)

Subject = CardFilter | Party

_VERB = (
    r"(?:each |also )?(?:be(?= unaffected)|gains?|loses?|cannot|can|may|must|is|are|becomes?|ha(?:s|ve)"
    r"|inflicts?|unaffected"
    r"|do(?:es)? not|increases?|decreases?|takes?|skips?|will not|never)\b"
)
_STARTS_WITH_VERB = re.compile(_VERB)
_BEFORE_VERB = re.compile(rf",? (?={_VERB})")
_PLAYER = re.compile(rf"({PLAYER}) (?={_VERB})")
_JOIN = re.compile(
    r",? (?P<loose>(?:and )?also,?|but(?: also)?) |,? (?:and if (?:it|they|you) (?:does|do|is|are),|and"
    r"|(?P<nor>or|nor)) |, "
)
_ENDS_IN_SUMMON = re.compile(r"\b(?:summon|set)$")
_NEXT_SUMMON = re.compile(r" or (?:\w+ )?(?:summon|set) ")
_LEAD = re.compile(
    r"(?:instead of you|also|and|but|then|however|in addition|regardless|in either case|if you activate"
    r" this card|after this effect resolves),? "
)
_REMINDER = re.compile(
    r" ?\((?:even (?:if|after) [^)]*|you cannot halve the same damage twice[^)]*|including the"
    r" opponent's|this effect cannot be"
    r" negated|this applies even if [^)]*|(?:they|you) can only gain this effect once per turn\.?"
    r"|flip effects are not activated\.?|this is a quick effect\.?|(?:your choice|their choice|either),"
    r" if tied|you must protect [^)]*|and no other cards|you can only gain this effect once per turn\.?"
    r"|this is not optional"
    r"|including in the (?:gy|graveyard)|but (?:its|their) effects can still be activated"
    r"|but you can (?:normal )?set|if any|min\. \d+|this [\w ]*remains[^)]*|if an effect's activation"
    r" was negated, [^)]*|damage calculation [^)]*normally\.?)\)"
)
# Most clauses that come here are plain actions, with none of these words.
_WORTH_TRYING = re.compile(
    r"gain|los[es]|can\b|cannot|may|must|becom|negat|affected|atk|def\b|damage|instead|level|rank|scale"
    r"|treat|skip|destroy|sen[dt]|banish|control|leave|also|time|pay|remains|attack|prevent|change|whenever"
    r"|subtract|replace|phase|revealed|hand size|\bwins?\b|material|flip effects"
)
_SELF_DESTRUCTS = re.compile(
    r"destroy (?:this (?:face-up )?card|it)|this card is (?:immediately )?destroyed"
    r"|send this (?:card|monster) to the (?:gy|graveyard)|this card is sent to the (?:gy|graveyard)"
)
_RESPONSE_FIRST = re.compile(r"(in response to [^,]+), ")
_MAKE = re.compile(r"(?:make|have|cause) (?!its |their )")
_BARE_LEVEL = re.compile(r"(?<!become) level \d+$")
_FOR_EACH_FIRST = re.compile(r"(for each [^,]+), ")
_STAT_CHANGE = re.compile(r"(?:gains?|loses?) \d+ (?:atk/def|atk and def|atk|def)")
_GOES_ON_ABOUT_THEM = re.compile(
    r"(?:they|it) cannot be |(?:your opponent|neither player) [\w ]{1,20} them\b"
)
_THEM = re.compile(r"\b(?:those|them|they)\b")
_GAINS = re.compile(r"\b(?:gains?|loses?)\b")
_STARTS_WITH_CHANGE = re.compile(r"\d+ (?:atk|def)\b")
_MOVES_STAT = re.compile(r"(?:increase|decrease|reduce)\b")
_NEXT_STAT = re.compile(r"(?:its )?(?=(?:atk|def|level)(?:/def| and def)? by )")
_ONE_UNION = re.compile(r"(?:a|1) monster can only be equipped with 1 union monster at a time\. ")
_PLAYERS_DEED = re.compile(r"cannot (?:special|normal) summon\b")
_THEY_ATTACK = re.compile(r"they cannot (?:attack|declare)")
_OF_MONSTERS = re.compile(
    r"gains? |loses? |can (?:attack|make)|cannot (?:attack|be destroyed by battle)|inflicts? piercing"
)
_EQUIPPED = CardFilter(ref=Ref.EQUIPPED)
_ABLE = re.compile(r" that can attack$| will$")
_EXCEPT = re.compile(r",? except (?:for )?")
_BATTLE_BOUND = re.compile(r"\b(?:that|this) (?:battle|attack)\b(?! phase| position)")


def _said_of(subject: Subject, text: Text, scope: Scope) -> Modifiers | None:
    if isinstance(subject, Party):
        return OF_PLAYER.read(text, scope, subject)
    return OF_CARDS.read(text, scope, subject)


def _but_for_some(cards: CardFilter, said: Text, scope: Scope) -> Modifiers | None:
    """ "Monsters lose 500 ATK, except Dragons": the exception belongs to the subject."""
    exception = _EXCEPT.search(said.words)
    if exception is None or cards.ref is not None:
        return None
    spared = read_filter(said.cut(exception.end()), scope)
    return OF_CARDS.read(said.cut(0, exception.start()), scope, excepting(cards, spared)) if spared else None


def _subjects(text: Text, scope: Scope, before: Subject | None) -> Iterator[tuple[Subject, Text]]:
    """Each way to split a clause into its subject and what is said of it."""
    if causative := _MAKE.match(text.words):
        text = text.cut(causative.end())
        if level := _BARE_LEVEL.search(text.words):
            text = joined(text.cut(0, level.start()), "becomes", text.cut(level.start() + 1))
    if _STARTS_WITH_VERB.match(text.words):
        of_its_monster = scope.it.ref is Ref.TARGET and not scope.card.is_monster
        yield before or (scope.it if of_its_monster and _OF_MONSTERS.match(text.words) else THIS_CARD), text
        if before is None and _PLAYERS_DEED.match(text.words):
            yield Party.YOU, text
    means_monsters = scope.it.ref in (Ref.PREVIOUS, Ref.TARGET) and _THEY_ATTACK.match(text.words)
    if (player := _PLAYER.match(text.words)) and not means_monsters:
        said = text.cut(player.end())
        if player[1] == "neither player":
            verb, _, _ = said.words.partition(" ")
            said = joined(
                "cannot" if verb == "can" else f"does not {verb.removesuffix('s')}", said.cut(len(verb) + 1)
            )
        yield PLAYERS[player[1]], said
    for gap in _BEFORE_VERB.finditer(text.words):
        noun = without(text.cut(0, gap.start()), _ABLE)
        if noun.words in ("it", "they"):
            # On an Equip Spell, what only a monster can do is said of the monster.
            worn = Tag.EQUIP in scope.card.tags and _OF_MONSTERS.match(text.words, gap.end())
            it = scope.that if noun.words == "they" and scope.it == THIS_CARD and scope.that else scope.it
            yield _EQUIPPED if worn and it.ref is Ref.THIS else it, text.cut(gap.end())
        elif noun.words.startswith("no "):
            cards = read_affected(noun.cut(len("no ")), scope)
            if cards and text.words.startswith("can ", gap.end()):
                yield cards, joined("cannot", text.cut(gap.end() + len("can ")))
        elif cards := read_affected(noun, scope):
            yield cards, text.cut(gap.end())


class _Sentence:
    """Reads one sentence, trying each way to cut it and remembering the pieces that failed."""

    def __init__(self) -> None:
        self._failed: set[tuple[str, CardFilter, Subject | None]] = set()

    def read(self, text: Text, scope: Scope, setting: Setting, before: Subject | None) -> "_Read | None":
        key = (text.words, scope.it, before)
        if key in self._failed:
            return None
        for way in (self._simple, self._opened, self._closed_once, self._joined, self._closed):
            if result := way(text, scope, setting, before):
                return result
        self._failed.add(key)
        return None

    def _simple(self, text: Text, scope: Scope, setting: Setting, before: Subject | None) -> "_Read | None":
        if modifiers := WHOLE.read(text, scope, setting):
            return modifiers, modifiers[0].cards or before
        if setting.standing and (modifiers := setting.standing.read(text, scope, setting)):
            return modifiers, modifiers[0].cards or before
        for subject, said in _subjects(text, scope, before):
            if modifiers := _said_of(subject, said, scope):
                return modifiers, subject
            if isinstance(subject, CardFilter) and (modifiers := _but_for_some(subject, said, scope)):
                return modifiers, subject
        return None

    def _framed(
        self, frame: Frame, text: Text, scope: Scope, setting: Setting, before: Subject | None
    ) -> "_Read | None":
        if (
            frame.conditions
            and not frame.battle
            and _SELF_DESTRUCTS.fullmatch(text.words)
            and not frame.duration
        ):
            stated = all(condition.span for condition in frame.conditions)
            if stated and setting.standing and (frame.it or "this " in text.words):
                return (frame.around(Modifier(Lasting.SELF_DESTRUCTS, THIS_CARD)),), THIS_CARD
        result = self.read(
            text, frame.inside(scope), Setting(frame.battle or setting.battle, setting.standing), before
        )
        return (tuple(map(frame.around, result[0])), result[1]) if result else None

    def _opened(self, text: Text, scope: Scope, setting: Setting, before: Subject | None) -> "_Read | None":
        if first := _RESPONSE_FIRST.match(text.words):
            return self.read(joined(text.cut(first.end()), text.group(first, 1)), scope, setting, before)
        results = (self._framed(frame, rest, scope, setting, before) for frame, rest in openings(text, scope))
        return next(filter(None, results), None)

    def _closed_once(
        self, text: Text, scope: Scope, setting: Setting, before: Subject | None
    ) -> "_Read | None":
        """One clause with a frame, before "Normal Summon or Set" can be taken for two."""
        for frame, rest in closings(text, scope) if " or " in text.words else ():
            if result := self._simple(rest, frame.inside(scope), setting, before):
                return tuple(map(frame.around, result[0])), result[1]
        return None

    def _closed(self, text: Text, scope: Scope, setting: Setting, before: Subject | None) -> "_Read | None":
        results = (self._framed(frame, rest, scope, setting, before) for frame, rest in closings(text, scope))
        return next(filter(None, results), None)

    def _joined(self, text: Text, scope: Scope, setting: Setting, before: Subject | None) -> "_Read | None":
        for join in _JOIN.finditer(text.words):
            head, tail = text.cut(0, join.start()), text.cut(join.end())
            if join["nor"] and not re.search(r"cannot|neither", head.words):
                continue
            if _ENDS_IN_SUMMON.search(head.words) and _NEXT_SUMMON.match(text.words, join.start()):
                continue  # the ways of summoning share one object
            if not (first := self.read(head, scope, setting, before)):
                continue
            subject = first[1]
            inner = _scope_after(first, tail, scope)
            for rest in _continuations(head, tail, loose=bool(join["loose"])):
                if second := self.read(rest, inner, setting, subject):
                    shares = rest is not tail or _shares_ending(join, tail)
                    later = tuple(_following(first[0][0], it, tail) for it in second[0])
                    return _together(first[0], later, loose=bool(join["loose"]), shares=shares), second[1]
        return None


_Read = tuple[Modifiers, Subject | None]


def _scope_after(first: _Read, rest: Text, scope: Scope) -> Scope:
    """With nothing else to point at, "those monsters" are the ones that the first clause was about."""
    modifiers, subject = first
    that, spoken_of = antecedent(scope), modifiers[0].cards
    if spoken_of and spoken_of.ref is None and spoken_of != subject and _GOES_ON_ABOUT_THEM.match(rest.words):
        return dataclasses.replace(scope, it=spoken_of, that=spoken_of)
    if that == SOME_EARLIER_CARDS and spoken_of and spoken_of.ref is None and _THEM.search(rest.words):
        scope, that = dataclasses.replace(scope, that=spoken_of), spoken_of
    return dataclasses.replace(scope, it=subject, that=that) if isinstance(subject, CardFilter) else scope


def _following(first: Modifier, second: Modifier, said: Text) -> Modifier:
    """ "All other monsters" and "that battle" take their meaning from the clause before."""
    if first.cards is None or first.cards.ref is not None:
        return second
    if second.cards and second.cards.other and said.words.startswith("all other "):
        return replace(second, cards=excepting(replace(second.cards, other=False), first.cards))
    is_spared = first.kind is Lasting.BATTLE_INDESTRUCTIBLE and second.kind is Lasting.NO_BATTLE_DAMAGE
    if is_spared and second.cards is None and _BATTLE_BOUND.search(said.words):
        return replace(second, cards=first.cards)
    return second


def _continuations(head: Text, tail: Text, *, loose: bool) -> Iterator[Text]:
    """The second half as it stands, or with the "cannot" that it shares with the first."""
    yield tail
    if (gains := _GAINS.search(head.words)) and _STARTS_WITH_CHANGE.match(tail.words):
        yield joined(gains[0], tail)
    if (moves := _MOVES_STAT.match(head.words)) and (stat := _NEXT_STAT.match(tail.words)):
        yield joined(moves[0], "its", tail.cut(stat.end()))
    if tail.words.startswith("can players "):
        yield joined("players cannot", tail.cut(len("can players ")))
    if not loose and re.search(r"cannot|neither", head.words):
        yield joined("cannot", tail)
        if "cannot be" in head.words:
            yield joined("cannot be", tail)


def _shares_ending(join: re.Match[str], tail: Text) -> bool:
    return join[0] in (" and ", " or ") and _STARTS_WITH_VERB.match(tail.words) is not None


def _together(first: Modifiers, second: Modifiers, *, loose: bool, shares: bool) -> Modifiers:
    """A duration that closes "A and B" holds for both, as may a condition; "also" keeps them apart."""
    last = second[-1]
    if loose or (last.duration is Duration.INDEFINITE and not shares):
        return first + second
    shared = tuple(condition for condition in last.conditions if shares or condition.span is None)
    return (
        *(
            replace(it, duration=last.duration, conditions=(*it.conditions, *shared))
            if it.duration is Duration.INDEFINITE
            else it
            for it in first
        ),
        *second,
    )


def _distributed(clauses: Text, per: Text) -> Text:
    """ "For each X, A gains 100 ATK and B loses 100 ATK" counts X for both."""
    pieces: list[Text] = []
    start = 0
    for change in _STAT_CHANGE.finditer(clauses.words):
        pieces += [clauses.cut(start, change.end()).strip(" "), per]
        start = change.end()
    return joined(*pieces, clauses.cut(start).strip(" "))


def read_modifiers(
    text: Text, scope: Scope, standing: Table[[Setting], Modifiers] | None = None
) -> Modifiers | None:
    """Everything that a lasting clause puts in force, or None unless every word is understood."""
    text = text.strip()
    if not _WORTH_TRYING.search(text.words):
        return None
    words = without(text, _REMINDER).strip()
    if not words:
        return (Modifier(Lasting.OTHER, span=text.span),)
    if words.words.startswith("(") and words.words.endswith(")"):
        words = words.cut(1, -1).strip()
    if union := _ONE_UNION.match(words.words):
        words = words.cut(union.end())
    if lead := _LEAD.match(words.words):
        words = words.cut(lead.end())
    if each := _FOR_EACH_FIRST.match(words.words):
        words = _distributed(words.cut(each.end()), words.group(each, 1))
    sentence, setting = _Sentence(), Setting(standing=standing)
    result = sentence.read(words, scope, setting, None)
    if result is None and (usual := paraphrased(words, LASTING)) is not words:
        result = sentence.read(usual, scope, setting, None)
    if result is None:
        return None
    for_one_battle = _BATTLE_BOUND.search(words.words)
    return tuple(
        replace(
            it,
            span=text.span,
            conditions=tuple(replace(condition, span=text.span) for condition in it.conditions),
            duration=Duration.DAMAGE_STEP
            if for_one_battle and it.duration is Duration.INDEFINITE
            else it.duration,
        )
        for it in result[0]
    )
