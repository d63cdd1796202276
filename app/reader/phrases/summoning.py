"""Summons made by effects, with their Tokens, Trap Monsters and materials."""

import re

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action, Join, Modifier
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Bound, CardFilter, Measure, Ref, Relation, Selection
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.lexicon.numbers import Figures
from app.reader.nouns.filters import MONSTERS, as_monster_cards, both, number_test, placed
from app.reader.phrases import nouns
from app.reader.phrases.phrasebook import Found, reworded, take_out
from app.reader.phrases.verbs import VERBS, Meaning, VerbRule, each, objects, verb
from app.reader.scope import Scope
from app.reader.text import Text

_POSITION = re.compile(
    r"(?:^|,? )(?:\(?(?:both |all )?in (?P<how>(?:face-up (?:or|and/or) )?(?:face-up |face-down )?"
    r"(?:attack|defense)(?: position)?(?:,? (?:or|and/or) (?:in )?(?:face-up |face-down )?"
    r"(?:attack|defense))?) position\)?"
    r"|in the same (?:battle )?positions?(?: (?:they were|it was) in(?: when destroyed)?)?"
    r"|,? face-up,? or in face-down defense position"
    r"|(?P<down>face-down)$)"
)
_SIDE = re.compile(
    r"(?:^|,? )(?:to|on(?= your (?:opponent's )?side| each)) (?P<whose>(?:your|the) opponent's"
    r"|their owner's|your|their|either|each|the|its owner's|its controller's|that player's"
    r"|either player's|each player's|both players'|their opponent's|their owners'"
    r"|its controller's opponent's)"
    r"(?: own)? (?:side of the )?fields?(?:\(s\))?|(?:, 1 (?:to|on) each field| to anywhere on the field)"
    r"|,? to the same (?:side of the )?field (?:it was on|as the \w+ monster)"
)
_ZONE = re.compile(
    r",? (?:to|in) (?:(?:your|their|an?|any|the|either|your opponent's|that) )?"
    r"(?:(?:unused |center )?(?:main |extra )?monster )?zones?(?:\(s\))?"
    r" (?:that )?(?:this card|it|that \w+(?: monster)?|(?:an?|your|the|\d or more) "
    r"(?:\S+ ){0,2}monsters?(?:\(s\))?(?: you control)?|they|the target) points? to"
    r"|,? to (?:your|the|an) (?:center |unused |rightmost |leftmost )?(?:main|extra) monster zone"
    r"(?: in (?:its|this card's|the) (?:same )?column)?|,? to the zone (?:it|that \w+) was in"
    r"|,? so (?:that )?it points to this card"
)
_MANNER = re.compile(
    r",? \(?ignoring (?:its|the|their|any) summoning conditions\)?"
    r"|,? regardless of (?:its|their) summoning conditions"
)
TREATED_AS = (
    r"this(?: special summon)? is treated as an? (?P<method>ritual|fusion|synchro|xyz|link|special) summon"
)
_TREATED = re.compile(rf"\.? \({TREATED_AS}[^()]*\)")
_STATS = re.compile(r" \((?P<stats>[^()]*atk [\d?]+/ ?def [\d?]+)\)")
_COPIED_STATS = re.compile(
    r"(?<=\") with the (?:current|same) [a-z, /]+ (?:of|as) (?:that|the \w+) (?:monster|target)$"
)
_AS_MONSTER = re.compile(
    r",? (?:each )?as (?:an? )?(?:(?P<tag>normal|effect) monsters?(?: cards?)?"
    r"(?: with (?:this|these|the following) effects?| that (?:gains its effects|has atk equal to your lp))?"
    r"|tuner|level \d+ (?:\w+ )?monster)"
)
_USING = re.compile(
    r",? (?:by )?(?P<materials>(?:using|banishing|shuffling|tributing|destroying|sending|returning"
    r"|placing) .+)"
)
_MATERIAL_WORDS = re.compile(
    r",? as (?:the |an? |its )?(?:fusion |synchro |xyz |link )?materials?(?:\(s\))?(?: or tribute)?"
    r"|,? (?:into|to|on the bottom of) (?:the|your) (?:deck|gy|graveyard|hand)(?:/extra deck)?"
    r"(?: in any order)?"
)
_LISTED = re.compile(
    r"(?:the )?(?:fusion )?materials?(?: monsters)?(?: that are)? (?:listed|mentioned) on "
    r"(?:it|that \w+(?: monster)?(?: card)?)|(?:its|the) (?:fusion )?materials"
)
_ONLY = re.compile(r"^only | only$| as (?:a )?tributes?")
_LEVELS = re.compile(
    r",? (?:whose|with) (?:total |combined )?(?:original )?(?P<stat>level|atk)s?(?: stars)? "
    r"(?:exactly )?(?:equals?(?: to)?|is equal to)(?: or exceeds?)?(?: exactly)? "
    r"(?:(?P<n>\d+)|its (?:original )?(?:level|atk)|the (?:original )?(?:level|atk)(?: stars)? of "
    r"(?:the|that) (?:\"_+\" (?:or \"_+\" )?)?(?:ritual )?monster"
    r"(?: you (?:are )?(?:attempting to )?ritual summon(?:ing)?)?)(?: or more)?"
)
_MATERIAL_VERBS = {
    "banish": Verb.BANISH,
    "shuffl": Verb.RETURN_TO_DECK,
    "plac": Verb.RETURN_TO_DECK,
    "return": Verb.RETURN_TO_DECK,
    "destroy": Verb.DESTROY,
    "tribut": Verb.TRIBUTE,
    "offer": Verb.TRIBUTE,
}
_SECOND_TOKEN = re.compile(r"(?<=\d\)) and (?=\d \")")
_WAS_SENT = re.compile(r"\b(?:destroyed|sent) (?:and sent |by \w+ )?(?:to|from|this|by)\b")
_BURIED = frozenset({Zone.GRAVEYARD})
UNSAID_SOURCE = frozenset({Zone.HAND, Zone.DECK, Zone.EXTRA, Zone.GRAVEYARD})
_HAND, _EXTRA, _FIELD = (frozenset({zone}) for zone in (Zone.HAND, Zone.EXTRA, Zone.MONSTER))


def _position(match: re.Match[str] | None) -> Position | None:
    if match is None or "or " in match[0] or "same" in match[0]:
        return None
    if "face-down" in match[0]:
        return Position.SET
    return Position.ATTACK if "attack" in match[0] else Position.DEFENSE


def _side(match: re.Match[str] | None) -> Party:
    whose = (match["whose"] or "either") if match else "your"
    if "owner" in whose:
        return Party.OWNER
    if whose.startswith(("either", "each", "both")):
        return Party.ANY
    return Party.YOU if whose in ("your", "the") else Party.OPPONENT


def printed_stats(stats: Text, scope: Scope) -> CardFilter:
    """ "Machine/EARTH/Level 1/ATK 200/DEF 200". A "?" leaves its number open."""
    cards = MONSTERS
    for item in stats.split(re.compile("/")):
        if number := re.fullmatch(r"(atk|def) (\d+)", item.words):
            cards = both(
                cards,
                number_test(Measure(number[1]), Figures(tuple(map(int, re.findall(r"\d+", number[2]))))),
            )
        elif trait := nouns.read_description(item, scope):
            cards = both(cards, trait)
    return cards


def _as_monsters(selection: Selection) -> Selection:
    if selection.cards.ref is not None or selection.cards.kinds:
        return selection
    return replace(selection, cards=as_monster_cards(replace(selection.cards, kinds=MONSTERS.kinds)))


@verb("special summon", r".+")
def _special_summon(found: Found) -> Meaning:
    if second := _SECOND_TOKEN.search(found.text.words):
        halves = (found.text.cut(0, second.start()), found.text.cut(second.end()))
        first, rest = (_special_summon(Found(half, found.match, found.scope)) for half in halves)
        if isinstance(first, list) and isinstance(rest, list):
            return [*first, *(replace(step, join=Join.AND) for step in rest)]
    treated, text = take_out(_TREATED, found.text)
    stats, bare = take_out(_STATS, text)
    traits = stats and printed_stats(text.group(stats, "stats"), found.scope)
    is_pair = bare.words.startswith("both in ")  # the two cards, not "both in Defense Position"
    position, text = take_out(_POSITION, reworded(bare, 4, 4, " of them") if is_pair else bare)
    side, text = take_out(_SIDE, text)
    zone, text = take_out(_ZONE, text)
    manner, text = take_out(_MANNER, text)
    as_monster, text = take_out(_AS_MONSTER, text)
    _, text = take_out(_COPIED_STATS, text)
    action = Action(
        verb=Verb.SPECIAL_SUMMON,
        position=_position(position),
        side=Party.OPPONENT if zone and "opponent's" in zone[0] else _side(side),
        ignores_conditions=bool(manner),
        method=SummonMethod(treated["method"]) if treated else None,
    )
    text, materials = _split_materials(text, found.scope, action)
    selections = objects(text, found.scope, _BURIED if _WAS_SENT.search(text.words) else frozenset())
    if selections is None or materials is None:
        return None
    action = materials
    if all(Tag.TOKEN in one.cards.tags for one in selections):
        made = replace(traits or MONSTERS, zones=frozenset({Zone.NONE}))
        return each(
            action,
            [
                replace(
                    one,
                    cards=both(replace(one.cards, likenesses=(), bounds=(), zones=made.zones), made),
                    every=False,
                )
                for one in selections
            ],
        )
    if traits:
        tags = traits.tags | ({Tag(as_monster["tag"])} if as_monster and as_monster["tag"] else set())
        becomes = Modifier(
            kind=Lasting.CHANGE_TRAITS, cards=selections[0].cards, traits=replace(traits, tags=tags)
        )
        action = replace(action, modifiers=(becomes,))
        selections = tuple(
            replace(one, cards=replace(one.cards, likenesses=(), bounds=())) for one in selections
        )
    return each(
        action, [_as_monsters(replace(one, cards=placed(one.cards, UNSAID_SOURCE))) for one in selections]
    )


def _split_materials(text: Text, scope: Scope, action: Action) -> tuple[Text, Action | None]:
    """Part the monster from "using ... as material"; no action if those words are not understood."""
    using = _USING.search(text.words)
    if using is None:
        return text, action
    return text.cut(0, using.start()), with_materials(action, text.group(using, "materials"), scope)


def with_materials(action: Action, text: Text, scope: Scope) -> Action | None:
    """`text` opens with its verb: "using monsters from your hand", "Tribute monsters whose ..."."""
    how, _, _ = text.words.partition(" ")
    rest = text.cut(len(how) + 1)
    for pattern in (_MATERIAL_WORDS, _MATERIAL_WORDS, _ONLY):
        _, rest = take_out(pattern, rest)
    levels, rest = take_out(_LEVELS, rest)
    if listed := _LISTED.match(rest.words):
        rest = reworded(rest, 0, listed.end(), "monsters")
    materials = nouns.read_group(rest, scope)
    if materials is None:
        return None
    if action.summons_properly and materials.cards.ref is Ref.THIS:
        materials = Selection(cards=MONSTERS, most=None, including=materials.cards)
    anyones = re.search(r"\b(?:either|both) (?:side|field|player|gy|grave)", rest.words)
    cards = placed(materials.cards, _FIELD, Party.ANY if anyones else Party.YOU)
    materials = replace(
        materials, cards=cards, every=False, total=_total(levels) or materials.total, span=text.span
    )
    leaves_by = next((meaning for stem, meaning in _MATERIAL_VERBS.items() if how.startswith(stem)), None)
    return replace(action, materials=materials, materials_verb=leaves_by)


def _total(levels: re.Match[str] | None) -> Bound | None:
    """What a Ritual's Tributes must add up to. With no number it is that of the monster summoned."""
    if levels is None:
        return None
    measure = Measure.ATK if levels["stat"] == "atk" else Measure.LEVEL
    amount = (
        Amount(value=int(levels["n"]))
        if levels["n"]
        else Amount(measure=measure, of=CardFilter(ref=Ref.AFFECTED))
    )
    relation = Relation.AT_LEAST if re.search("exceed|more", levels[0]) else Relation.EQUAL
    return Bound(measure=measure, relation=relation, amount=amount)


def _by_method(method: SummonMethod) -> VerbRule:
    def summon(found: Found) -> Meaning:
        position, text = take_out(_POSITION, found.text)
        _, text = take_out(_ZONE, text)
        action = Action(
            verb=Verb.SPECIAL_SUMMON, method=method, summons_properly=True, position=_position(position)
        )
        text, made = _split_materials(_spaced(text), found.scope, action)
        source = (
            _HAND
            if method is SummonMethod.RITUAL
            else _HAND | _EXTRA
            if method is SummonMethod.PENDULUM
            else _EXTRA
        )
        selections = (
            objects(text, found.scope, source, Party.YOU)
            if text.strip()
            else (Selection(cards=CardFilter(party=Party.YOU, zones=source)),)
        )
        if made is None or selections is None:
            return None
        kind = (
            MONSTERS
            if method is SummonMethod.PENDULUM
            else replace(MONSTERS, all_tags=frozenset({Tag(method)}))
        )
        return each(
            made, [one if one.cards.ref else replace(one, cards=both(one.cards, kind)) for one in selections]
        )

    return summon


def _spaced(text: Text) -> Text:
    """ "Synchro Summon using this card" names no monster before its materials."""
    if text.words.startswith(("using", "by ")):
        return Text(f" {text.raw}", f" {text.words}", text.start - 1, text.box)
    return text


for _method in ("ritual", "fusion", "synchro", "xyz", "link", "pendulum"):
    VERBS[f"{_method} summon"].add(r".*", _by_method(SummonMethod(_method)))


@verb(
    "normal summon|tribute summon",
    r"(?:(?:or |/)set )?(?P<cards>.+?)(?: in (?:face-up )?attack position)?"
    r"(?:,? without tributing|,? as an additional normal summon)?",
)
def _normal_summon(found: Found) -> Meaning:
    selections = objects(found.part("cards"), found.scope, _HAND, Party.YOU) or ()
    return each(Action(verb=Verb.NORMAL_SUMMON), [_as_monsters(one) for one in selections])


@verb("synchro or xyz summon", r".+")
def _either_method(found: Found) -> Meaning:
    ways = [_by_method(method)(found) for method in (SummonMethod.SYNCHRO, SummonMethod.XYZ)]
    firsts = tuple(way[0] for way in ways if isinstance(way, list))
    return Action(verb=Verb.EITHER, alternatives=firsts) if len(firsts) == len(ways) else None


@verb("flip summon", r".+")
def _flip_summon(found: Found) -> Meaning:
    return each(Action(verb=Verb.FLIP_SUMMON), objects(found.text, found.scope, _FIELD, Party.YOU))
