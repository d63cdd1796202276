import pytest

from app.wording import language, reasons

KOREAN = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=1; plural=0;\\n"

msgid "%(card)s was Set this turn, so it must wait until the next turn"
msgstr "%(card)s은(는) 이번 턴에 세트되었습니다"

msgid "%(count)s card"
msgid_plural "%(count)s cards"
msgstr[0] "카드 %(count)s장"

#, fuzzy
msgid "Yes"
msgstr "아마"
"""


def forget_translations():
    worded = (reasons._template, reasons._first_fit, reasons._term, reasons._around_the_name)
    for cached in (language.catalogue, *worded):
        cached.cache_clear()


@pytest.fixture
def korean(tmp_path, monkeypatch):
    """A catalogue of three strings, in place of the real ones."""
    (tmp_path / "ko.po").write_text(KOREAN, encoding="utf-8")
    monkeypatch.setattr(language, "LOCALE", tmp_path)
    forget_translations()
    with language.use_language("ko"):
        yield
    forget_translations()
