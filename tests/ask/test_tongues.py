"""A question in another language gets the answer that its English twin gets."""

import pytest

from app.ask.grammar.lexicon import framed_words, lexicon_of, meaning_of
from app.ask.grammar.tongues.inflecting import conjugated
from app.ask.mentions.tokens import language_of

# The first of each pair is a yes, and the second a no.
TWINS = [
    ("Mi amigo dice que Ash no niega Raigeki. ¿Es cierto?", "¿Es falso que Ash niega Refuerzo del Ejército?"),
    (
        "このターンまだうららを使っていません。増援に使えますか",
        "このターンうららを使いました。増援にうららを使えますか",
    ),
    ("増G打たれた後にリンク召喚したら相手ドローする？", "増G打たれた後に通常召喚したら相手ドローする？"),
    ("전투로 파괴된 킬러 토마토 효과 발동할 수 있나요", "패에서 버려진 크리터 효과 발동하나요?"),
    ("ya usé una ash el turno pasado, puedo tirar otra?", "ya use ash en este turno, puedo tirar otra"),
    ("activo rota y me encadena maxx c, igual busco?", "activo rota y me encadena ash, igual busco?"),
    ("tengo 3000 de vida, me da pa la strike?", "tengo 1000 de vida, me da pa la strike?"),
    ("el rota se puede ashear?", "el raigeki se puede ashear?"),
    ("¿El efecto de Sangan se activa si lo sacrifico?", "¿Se activa Sangan si es desterrado?"),
    (
        "¿Puedo usar Honesto si mi monstruo que batalla es de LUZ?",
        "¿Puedo usar Honesto si mi monstruo que batalla es de FUEGO?",
    ),
    (
        "Jinzo está en el cementerio y tengo Waboku. ¿Puedo activarla?",
        "Mi oponente tiene a Jinzo en el campo, ¿me deja usar Waboku?",
    ),
    ("da pra ashar rota? vlw", "da pra ashar reborn? vlw"),
    ("to com 4000 de vida, rola warning?", "to com 1500 de vida, rola warning?"),
    ("setei o mst turno passado, ja posso ativar?", "setei o mst agr, ja posso ativar?"),
    ("O efeito do Sangan ativa se ele for tributado?", "Se o Sangan for banido, o efeito dele é ativado?"),
    ("É proibido ativar Livro da Lua na Etapa de Dano?", "É permitido ativar Livro da Lua na Etapa de Dano?"),
    ("前のターンうらら使ったけど2枚目撃てる？", "このターンうらら使ったけど2枚目撃てる？"),
    ("前のターンにセットした速攻魔法を発動できますか？", "このターンにセットした速攻魔法を発動できますか？"),
    ("残りライフ１６００で通告いける？", "残りライフ１０００で通告いける？"),
    ("クリッターをリリースした場合、効果は発動しますか？", "クリッターが除外されたら効果使えますか"),
    ("月の書はダメステでは使えないですよね？", "月の書はダメステでは使えるんでしょうか"),
    ("うららは1ターンに1度しか使えませんか？", "ミラフォは対象を取る効果ですか？"),
    ("내 필드 비어있는데 패에서 무포 가능?", "내 필드 세트 1장 있는데 패에서 무포 가능?"),
    ("ㅠㅠ 라이프 2000 남았는데 신의 통고 쓸수있나요", "ㅠㅠ 라이프 1000 남았는데 신의 통고 쓸수있나요"),
    (
        "크리터가 필드에서 묘지로 보내지면 효과가 발동하나요?",
        "크리터가 패에서 묘지로 보내지면 효과가 발동하나요?",
    ),
    ("¿Es cierto que Raigeki no selecciona objetivos?", "¿Es falso que Raigeki no selecciona objetivos?"),
    ("É verdade que Raigeki não escolhe alvo?", "É mentira que Raigeki não escolhe alvo?"),
    ("se eu ativar dark hole os meus monstros morrem?", "se eu ativar raigeki os meus monstros morrem?"),
    ("main phase dele, posso dar veiler no bicho dele?", "main phase minha, posso dar veiler no bicho dele?"),
    (
        "E・HERO エアーマンのサーチする効果にうららを発動できますか？",
        "E・HERO エアーマンの魔法罠を破壊する効果にうららを発動できますか？",
    ),
    (
        "相手の墓地のモンスターを対象に、死者蘇生を発動できますか？",
        "相手の墓地のモンスターを対象に、リビングデッドの呼び声を発動できますか？",
    ),
    (
        "엘리멘틀 히어로 에어맨의 몬스터를 서치하는 효과에 우라라를 쓸 수 있나요?",
        "엘리멘틀 히어로 에어맨의 마법이나 함정을 파괴하는 효과에 우라라를 쓸 수 있나요?",
    ),
    ("달의 서는 뎀스에 못 쓰죠?", "달의 서 뎀스에 써도 됨?"),
    (
        "증원에 우라라 맞았는데 무명자로 막을 수 있어요?",
        "증원 발동했는데 상대가 우라라 체인했어요. 서치할 수 있나요?",
    ),
]


@pytest.mark.parametrize(("yes", "no"), TWINS)
def test_twins_get_opposite_answers(ask, yes, no):
    assert (ask(yes).headline.verdict, ask(no).headline.verdict) == ("yes", "no")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("¿Puedo activar Raigeki si mi rival está zorblado?", "zorblado"),
        ("sob shifter eu zorblo consigo usar ash?", "zorblo"),
        ("posso ativar raigeki com o zorblo ligado?", "zorblo"),
        ("相手が満月の時にサンダー・ボルトを発動できますか", "満月"),
        ("상대가 보름달이면 번개 쓸 수 있나요", "보름달"),
    ],
)
def test_an_unknown_word_is_handed_back(ask, text, word):
    answer = ask(text)
    assert answer.headline.verdict is None
    assert word in " ".join(answer.ignored)


@pytest.mark.parametrize(
    ("language", "verb", "forms"),
    [
        ("es", "negar/nieg", {"niego", "niega", "negué", "negó", "negada", "niegue", "negando"}),
        ("es", "destruir", {"destruyo", "destruye", "destruyó", "destruido"}),
        ("pt", "atacar", {"ataco", "ataquei", "atacou", "atacado", "atacarem"}),
        ("ja", "打つ", {"打た", "打ち", "打っ", "打て", "打てば"}),
        ("ko", "쓰다", {"쓸", "쓴", "써", "썼", "씀"}),
        ("ko", "막다", {"막을", "막아", "막았", "막아짐"}),
    ],
)
def test_verb_forms_are_made_by_rule(language, verb, forms):
    assert forms <= {form for form, _ in conjugated(verb, language)}


@pytest.mark.parametrize("language", ["es", "pt", "ja", "ko"])
def test_every_gloss_is_english_that_the_grammar_reads(language):
    glosses = {sense.english for senses in lexicon_of(language).senses.values() for sense in senses}
    unread = {each.rstrip("~") for each in glosses if meaning_of(each.split(" + ")[0])[0][0] == "unknown"}
    assert unread <= framed_words()


@pytest.mark.parametrize(
    ("text", "language"),
    [("belle nega called by ne?", "pt"), ("apo niega nibiru vdd?", "es"), ("is maxx c ashable", "en")],
)
def test_english_names_do_not_decide_the_language(text, language):
    assert language_of(text) == language
