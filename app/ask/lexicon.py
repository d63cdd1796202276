"""Brings the many ways of wording a question, in five languages, down to one small vocabulary.

The result is an outline such as "can i chain A to B in @damage_step": capital letters stand for
the cards in the order that they were named, and words with @ for moments of the turn.
"""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from app.ask.mentions import Mention, by_card
from app.ask.tokens import Token

Rewrites = list[tuple[re.Pattern[str], str]]


def _words(*rows: tuple[str, str]) -> Rewrites:
    return [(re.compile(rf"(?<![\w@])(?:{pattern})(?!\w)"), canonical) for pattern, canonical in rows]


def _unspaced(*rows: tuple[str, str]) -> Rewrites:
    """A space in these patterns is optional, and they may match inside a word."""
    return [(re.compile(pattern.replace(" ", " ?")), f" {canonical} ") for pattern, canonical in rows]


_STEP = r"(?:(?:the )?(?:damage step|ds))"
_CALCULATION = r"(?:(?:the )?(?:damage )?calculation(?: step)?)"

_ENGLISH = _words(
    (r"dmg", "damage"),
    (r"calcs?|calculations|calculating|dc", "calculation"),
    (r"damagestep|d step|dstep|damage phase", "damage step"),
    (r"damage is calculated", "damage calculation"),
    (rf"(?:start|beginning) of {_STEP}|{_STEP} start(?:s)?", "@start_of_damage_step"),
    (rf"end of {_STEP}|{_STEP} ends?", "@end_of_damage_step"),
    (rf"(?:before|b4|pre|prior to) {_CALCULATION}", "@before_damage_calculation"),
    (rf"(?:after|post) {_CALCULATION}", "@after_damage_calculation"),
    (_CALCULATION, "@during_damage_calculation"),
    (rf"(?:before|outside(?: of)?) {_STEP}|battle step", "@battle_step"),
    (_STEP, "@damage_step"),
    (r"(?:attack )?declaration|(?:an |the )?attack is declared", "@attack_declaration"),
    (r"main phase (?:2|two)|mp2|main 2", "@main2"),
    (r"main phase(?: 1| one)?|mp1?|main 1", "@main1"),
    (r"battle phase|bp", "@battle"),
    (r"end phase|ep", "@end"),
    (r"draw phase", "@draw"),
    (r"standby(?: phase)?", "@standby"),
    (r"(?:chain link|cl|link) ?([1-8])(?! monster)", r"cl\1"),
    (r"(?:my |the |an |your )?(?:opponents|opps)|(?:the )?other players|his|her|their|theirs|enemy", "his"),
    (r"(?:my |the |an |your )?(?:opponent|opp|oppo|op)|(?:the )?other (?:player|guy)|my friend", "opp"),
    (r"he|she|they|hes|shes|theyre|someone|him", "opp"),
    (r"im|ive|you|u|we|me|i i", "i"),
    (r"its(?= (?:attacked|flipped|destroyed|set|summoned|negated|sent|used|a|my|his)\b)", "it is"),
    (r"(?:got|was|gets?) ([A-H] done|attacked|negated|destroyed|flipped|hit)", r"is \1"),
    (r"got (discarded|tributed|banished|bounced|sent)", r"is \1"),
    (
        r"after (?:(?:i|opp) flips? (?:the|my|his) monster|(?:the|my|his) monster is flipped)"
        r"(?: face ?up)?(?: by (?:the|my|his) attack)?",
        "@before_damage_calculation",
    ),
    (
        r"(?:flipped(?: face ?up| up)?|destroyed|killed) (?:by|in|during|from) "
        r"(?:an? |the |my |his )?(?:battle|attack)",
        "attacked",
    ),
    (r"your|ur|our|mine", "my"),
    (r"cannot|can not|couldnt|(?:not|isnt) (?:allowed|able|legal)(?: to)?", "cant"),
    (r"(?:wasnt|arent|isnt) (i|opp) (?:allowed|able) to|am (i) cant", r"cant \1\2"),
    (r"(?:am|is|are) (i|opp) (?:still )?(?:allowed|able) to", r"can \1"),
    (r"is it (?:still )?(?:legal|possible|ok|okay|allowed|fine) to", "can i"),
    (r"could|may", "can"),
    (r"do|did|will|would|doesnt|wont|didnt", "does"),
    (r"how come", "why"),
    (
        r"why (?:is|isnt|does) (?:my )?([A-H]) (?:not )?(?:light(?:ing)? up|glow(?:ing)?|gr[ae]yed out)",
        r"why cant i use \1",
    ),
    (r"(?:opp|i) flip(?:s|ped)? ((?:my |his )?[A-H]) (?:by|in) battle", r"\1 is attacked"),
    (r"damage does ((?:\w+ ){0,2}[A-H]) (?:does|deal|inflict) to", r"damage if \1 attack"),
    (r"versus|v|(?<=[A-H] )x(?= [A-H])", "vs"),
    (r"(?:la|el)(?= [A-H])", "the"),
    (r"w", "with"),
    (r"thru", "through"),
    (r"in (?:response|respond|reply|answer) (?:to|of)|as a response to", "chain to"),
    (r"in response|as a response|chain(?:s|ed|ing|able)|respond(?:s|ed|ing)?|react|answers?", "chain"),
    (r"activat(?:e|es|ing)|us(?:es|ing)|play(?:s|ing)?|cast|drops?|procs?", "use"),
    (r"activated|played|dropped", "used"),
    (r"usable|legal|allowed|live|activatable", "legal"),
    (r"negat(?:es|ing)", "negate"),
    (r"stop(?:s|ping)?|blocks?|cancels?|prevents?|counters?(?! trap)|interrupts?", "stop"),
    (r"shuts? (?:off|down)|turns? off", "negate"),
    (r"stopped|blocked|cancell?ed|prevented|countered", "negated"),
    (r"face ?down|fd", "set"),
    (r"face ?up", "faceup"),
    (r"hand ?traps?", "monster effect"),
    (
        r"(?:in )?(?:def|defen[cs]e) (?:position|mode|pos)|in (?:def|defen[cs]e)|defen[cs]e|defending",
        "defense",
    ),
    (r"(?:in )?(?:atk|attack) (?:position|mode|pos)|in (?:atk|attack)", "upright"),
    (r"declar(?:es?|ed|ing) (?:an |a )?(direct )?attack(?: on)?", r"\1attack"),
    (r"attack(?:s|ing)|swing(?:s|ing)?(?: at| into)?|(?:runs?|crash(?:es)?|rams?) (?:into|over)", "attack"),
    (r"battles|fights?|battling", "attack"),
    (r"attack (?:into|over|at)", "attack"),
    (r"directly|for game", "direct"),
    (r"(?:go(?:es)?|hits?)(?: direct)+", "attack direct"),
    (r"hits?(?= .*how much)", "attack"),
    (
        r"(?:miss(?:es|ed|ing)?|los(?:e|es|t)) (?:the |its |his |their )?timing|timing (?:is |be )?missed",
        "miss",
    ),
    (r"misses|missed", "miss"),
    (r"replays|replayed|re ?declare[sd]?|re ?target|re play|re ?choose|re ?pick", "replay"),
    (
        r"(?:pick|choose|chose|select|get|change)(?:s|ed)? (?:a |an )?(?:new|another|different"
        r"|other) (?:attack )?target",
        "replay",
    ),
    (r"call off (?:the|my|his) attack|have to attack (?:the|that) (?:token|new \w+)", "replay"),
    (r"(?:chose|chooses|picks|picked) (?:\w+ ){1,2}to attack instead", "after a replay"),
    (r"have to keep attack|what happens to the attack$", "replay"),
    (r"attack (?:something|someone|somebody) else|attack (?:a different|the new) \w+", "replay"),
    (r"(?:change|switch) (?:my |his |the )?(?:attack )?targets?", "replay"),
    (r"tag (?:duels?|team|format)|2v2|2 vs 2|team duel|(?:4|four) players", "tag"),
    (r"partners|teammates?|team mate", "partner"),
    (r"ns|normal summon(?:s|ed|ing)?", "normal summon"),
    (r"ss|special summon(?:s|ed|ing)?|specials", "special summon"),
    (r"summons|summoning|brings? out|makes", "summon"),
    (r"reviv(?:es?|ed|ing)|brings? back|bringing back", "revive"),
    (r"flips|flipping", "flip"),
    (r"switch(?:es|ing)|chang(?:es|ing)", "switch"),
    (r"([A-H] (?:stop|negate)) (?:i|opp) from use", r"\1"),
    (r"(\d+(?: atk)?) vs (?=\d)(\d+)", r"\1 attack \2"),
    (r"destroy(?:s|ing)|pops?|popping|kills?|blows? up|wipes?|nukes?", "destroy"),
    (r"popped|killed|dies|died|die", "destroyed"),
    (r"tribut(?:es|ed|ing)", "tribute"),
    (r"discard(?:s|ed|ing)|pitch(?:es|ed)?", "discard"),
    (r"target(?:s|ing|ed)", "target"),
    (r"resolv(?:es|ed|ing)|go(?:es)? through|go(?:es)? off", "resolve"),
    (r"works|worked|appl(?:y|ies)", "work"),
    (r"has|had|got|having|controls?|controlling|theres|there (?:is|are)", "have"),
    (r"gets|getting|being|been|is|was|are|were|be", "is"),
    (r"graveyard|grave", "gy"),
    (r"eff|effects", "effect"),
    (r"an? gy effect", "a gy monster effect"),
    (r"search(?:es|ing)", "search"),
    (r"happens?|happened|wins?|result|outcome", "happen"),
    (
        r"latest|final (?:timing|chance|window|moment)|as late as|how late|how long|deadline"
        r"|cut ?off|(?:until|till|til|up to) (?:when|what point)",
        "when last",
    ),
    (r"earliest|how early|how soon", "when first"),
    (r"whens|(?:what|which) (?:point|time|windows?|parts?|steps?|timings?|substeps?)", "when"),
    (r"whilst|as long as", "while"),
    (r"two|2x|x2|double|a pair of", "2"),
    (r"three|3x|x3|triple", "3"),
)

_IBERIAN_MARKS = re.compile(
    r"\b(?:pued[eo]\w*|pos[s]o|pode|cuando|quando|quien|quem|que|durante|encade\w+|ac?tiv[ao]r?|usar?"
    r"|ata[cq][aou]\w*"
    r"|ni?ega|negar|anula\w*|contra|rival|oponente|dano|pi?erde|duelo|despues|depois|repetic\w+|hay|mi"
    r"|meu|minha)\b"
)
_STEP_ES = r"(?:(?:el|la|o|a) )?(?:(?:paso|passo|etapa|fase) d[eo]l? dano|damage step)"
_CALCULATION_ES = r"(?:(?:el|o) )?(?:calculo(?: d[eo]l? dano)?|damage calc\w*)"
_OF = r"(?:del?|d[oa])"

# Spanish and Portuguese share most of these words, so they share a table.
_IBERIAN = _words(
    (rf"(?:inicio|comienzo|principio|comeco) {_OF} {_STEP_ES}", "@start_of_damage_step"),
    (rf"(?:final|fin|fim) {_OF} {_STEP_ES}", "@end_of_damage_step"),
    (rf"antes {_OF} {_CALCULATION_ES}", "@before_damage_calculation"),
    (rf"(?:(?:despues|depois) {_OF}|tras|apos) {_CALCULATION_ES}", "@after_damage_calculation"),
    (_CALCULATION_ES, "@during_damage_calculation"),
    (_STEP_ES, "@damage_step"),
    (r"(?:paso|passo|etapa) de batal[lh]a", "@battle_step"),
    (r"fase de batal[lh]a", "@battle"),
    (r"fase principal", "@main1"),
    (r"fase final", "@end"),
    (rf"declarac(?:ion|ao)(?: {_OF} ataque)?", "@attack_declaration"),
    (r"(?:eslabon|elo|cadena|corrente) ([1-8])", r"cl\1"),
    (r"(?:pi?erde|perder|perdio|perdeu) (?:el |o )?(?:timing|tiempo|tempo|momento)", "miss"),
    (r"(?:en|em) (?:respuesta|resposta|cadena|corrente|cadeia) (?:a|al|ao)", "chain to"),
    (r"encaden\w+|acorrent\w+|encade(?:ar|io|ia)|responder?|respondo", "chain"),
    (r"por ?que", "why"),
    (r"n(?:o|ao) (?:puedo|posso|se puede|pode|puede)", "cant i"),
    (r"puedo|posso|se puede|podemos|puedes|consigo|da pa?ra|es posible|e possivel", "can i"),
    (r"pueden?|podem?|podria", "can"),
    (r"(?:hasta|ate) [cq]uando|ultim[oa] (?:momento|vez)", "when last"),
    (r"[cq]uando|(?:en|em) que momento", "when"),
    (r"quien|quem", "who"),
    (r"(?:o )?que (?:pasa|ocurre|sucede|acontece)", "what happen"),
    (r"(?:duelos? )?(?:tag|(?:en|de|por) parejas|(?:em|de) duplas?)", "tag"),
    (r"companero|parceiro", "partner"),
    (r"repetic(?:ion|ao)(?: de ataque)?|se repite", "replay"),
    (rf"([A-H]) (?:{_OF} (?:mi |meu )?(?:rival|oponente|adversario)|del[ea])", r"his \1"),
    (rf"turno {_OF} (?:mi |meu )?(?:rival|oponente|adversario)", "his turn"),
    (r"(?:(?:mi|el|o|meu) )?(?:rival|oponente|adversario|contrario)|ele|ela", "opp"),
    (r"mis?|meus?|minhas?", "my"),
    (r"sus?|seus?|suas?", "his"),
    (r"yo|eu", "i"),
    (r"boca abajo|(?:virad[oa]|com a face) para baixo|baixad[oa]|colocad[oa]|setad[oa]", "set"),
    (r"e[nm] (?:posic(?:ion|ao) de |modo de )?defen?sa", "in defense"),
    (r"(?:es|e|fue|foi|ser|for) atacad[oa]", "is attacked"),
    (r"ataco|ataquei", "i attack"),
    (r"atacar?|atacan|ataque|atacou", "attack"),
    (r"direc?t[oa](?:mente)?", "direct"),
    (r"ac?tivo|uso|juego|jogo|volteo|viro|ativei|usei", "i use"),
    (r"ac?tivar(?:se)?|ac?tiva|ativou|usar(?:se)?|usa|usou|utilizar?|ju?[eo]?gar?|voltea|vira", "use"),
    (r"ac?tivad[oa]|usad[oa]", "used"),
    (r"ni?egan?|negar|anular?|detiene|detener|parar", "negate"),
    (r"negad[oa]|anulad[oa]", "negated"),
    (r"invoco", "i summon"),
    (r"invocar?|invocac(?:ion|ao)", "summon"),
    (r"destruid[oa]", "destroyed"),
    (r"destruye|destroi|destruir", "destroy"),
    (r"sacrifico|tributo", "i tribute"),
    (r"descarto", "i discard"),
    (r"tengo|tenho|controlo", "i have"),
    (r"tiene|tem|controla|hay|ha", "have"),
    (r"funciona|sirve", "work"),
    (r"efecto|efeito", "effect"),
    (r"cementerio|cemiterio", "gy"),
    (r"mano|mao", "hand"),
    (r"(?:en (?:el )?|em |no )campo", "on the field"),
    (r"batal[lh]a", "battle"),
    (r"turno", "turn"),
    (r"monstru?os?", "monster"),
    (r"(?:despues|depois) d[eoa]l?|tras|apos", "after"),
    (r"mientras|enquanto", "while"),
    (r"dos(?= [A-H])|dois|duas", "2"),
    (r"attack (?:al?|ao)", "attack"),
    (r"al?|ao", "to"),
    (r"contra", "vs"),
    (r"co[nm]", "with"),
    (r"por|pel[oa]", "by"),
    (r"en|em|n[oa](?= [A-H@])|sobre", "on"),
    (r"durante", "during"),
    (r"s[ie]", "if"),
    (r"[ye]", "and"),
    (r"el|las?|los|os?|una?|uma?", "the"),
)

_KOREAN_AND_JAPANESE = _unspaced(
    (r"[데대]미지 스[텝탭]|[데대뎀댐]스(?:텝)?|ダメージステップ|ダメステ", "@damage_step"),
    (r"(?:[데대]미지|[뎀댐]) 계산|ダメージ計算", "@during_damage_calculation"),
    (r"@damage_step\s+(?:의|の)?\s*(?:개시|시작|開始時)", "@start_of_damage_step"),
    (r"@damage_step\s+(?:의|の)?\s*(?:종료|終了時)", "@end_of_damage_step"),
    (r"@during_damage_calculation\s+(?:전|前)", "@before_damage_calculation"),
    (r"@during_damage_calculation\s+(?:후|後)", "@after_damage_calculation"),
    (r"배틀 스[텝탭]|バトルステップ", "@battle_step"),
    (r"배틀 페이즈|バトルフェイズ", "@battle"),
    (r"메인 페이즈|メインフェイズ", "@main1"),
    (r"엔드 페이즈|エンドフェイズ", "@end"),
    (r"공격 선언|攻撃宣言", "@attack_declaration"),
    (r"(?:체인|チェーン) ([1-8])", r"cl\1"),
    (r"타이밍[을를]? 놓\w*|タイミング を? 逃\w*", "miss"),
    (r"리플레이|되돌\w+|되감\w+|롤백|巻き戻\w|リプレイ", "replay"),
    (r"replay\s+(?:の)?\s*(?:후|이후|다음|後)\w*", "after replay"),
    (r"태그\w*|タッグ\w*", "tag"),
    (r"파트너\w*", "partner"),
    (r"([A-H]) (?:의|の)? (?:효과|効果|발동(?=[에을])|発動(?= [にを]))", r"\1"),
    (r"(?:뒷면|裏側|세트\w*|セット) (?:수비|守備)? (?:표시|表示)?(?:의| の)?", "set"),
    (r"(?:수비|守備) (?:표시|表示)?(?:의| の)?", "defense"),
    (r"(?:상대|相手)(?:의| の)? (?:턴\w*|ターン)", "his turn"),
    (r"상대(?:방)?[가는이]|相手 [がは]", "opp"),
    (r"상대(?:방)?의?|相手 の?", "his"),
    (r"\b(?:내가|제가|나는)\b|自分 [がは]", "i"),
    (r"\b(?:내|제|나의|자신의)\b|自分 の?", "my"),
    (r"직접 공격\w*|직공\w*|直接攻撃|ダイレクトアタック", "attack direct"),
    (r"공격 (?:당|받)\w*|攻撃 され\w*", "is attacked"),
    (r"공격 (?:할 수|가능)\w*|攻撃 でき\w*", "can attack"),
    (r"공격\w*|攻撃", "attack"),
    (r"attack direct\s+(?:수|가능|でき)\w*", "can attack direct"),
    (r"체인\w*|대응\w*|チェーン", "chain"),
    (r"무효\w*|막[을아히는나혀]\w*|無効|止められ|防げ", "negate"),
    (r"언제까지\w*|마지막\w*|いつ まで|最後", "when last"),
    (r"언제\w*|いつ", "when"),
    (r"\b왜\b|なぜ", "why"),
    (r"누[가구]\w*|誰", "who"),
    (r"어떻\w*|どうな\w", "what happen"),
    (r"소환\w*|召喚", "summon"),
    (r"가능\w*|\b수 [있없]\w*|でき\w*|出来\w*|可能", "can"),
    (r"使え\w*|[打撃]てる", "can use"),
    (r"발동\w*|사용\w*|\b[쓸쓰썼써]\w*|発動|使用|使った", "use"),
    (r"묘지\w*|墓地", "gy"),
    (r"\b패에서|手札", "hand"),
    (r"([A-H])\s++(?:[이가]|が)?\s*+(?:필드에|フィールド に)?\s*+(?:있\w*|ある|いる)", r"while \1 is up"),
    # Particles follow their noun; as prepositions they read like the other languages.
    (r"((?:(?:my|his|set|defense)\s+)*[A-H])\s+(?:에게|한테|에다|에|に対して|に|へ)(?!\w)", r"to \1"),
    (r"((?:(?:my|his|set|defense)\s+)*[A-H])\s+(?:으로|로도|로|で)(?!\w)", r"with \1"),
    (r"((?:(?:my|his|set|defense)\s+)*[A-H])\s+(?:을|를|を)(?!\w)", r"object \1"),
    (r"[^\x00-\x7f]+", ""),
)


def outline(text: str, tokens: list[Token], mentions: Sequence[Mention]) -> str:
    line = _with_letters_for_cards(text, tokens, mentions)
    if not line.isascii():
        line = _rewritten(line, _KOREAN_AND_JAPANESE)
    elif _IBERIAN_MARKS.search(line):
        line = _rewritten(line, _IBERIAN)
    return _rewritten(line, _ENGLISH)


def _rewritten(line: str, rewrites: Rewrites) -> str:
    for pattern, canonical in rewrites:
        line = pattern.sub(canonical, line)
    return " ".join(line.split())


def _with_letters_for_cards(text: str, tokens: list[Token], mentions: Sequence[Mention]) -> str:
    """A card that is named twice has the same letter both times, unless it is set against itself."""
    letters = {
        mention.first: ascii_uppercase[index]
        for index, group in enumerate(by_card(mentions, tokens))
        for mention in group
    }
    starting = {mention.first: mention for mention in mentions}
    words: list[str] = []
    index = 0
    while index < len(tokens):
        if index and re.search(r"[,;?!、。\n]|\.\s", text[tokens[index - 1].end : tokens[index].start]):
            words.append(",")
        if mention := starting.get(index):
            words.append(letters[mention.first])
            if mention.ending == "ed":
                words.append("done")
            index = mention.last
        else:
            words.append(tokens[index].word)
        index += 1
    return " ".join(words)
