import pytest
from markupsafe import escape

from app.engine.rulebook import RULES
from app.web.rulebook.example import examples_of
from app.wording.rulebook import statement_of


def test_the_index_states_every_rule_under_its_id(client):
    page = client.get("/rules").text
    for rule in RULES:
        assert f'id="{rule}"' in page
        assert escape(statement_of(rule)) in page


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_shows_its_statement_and_examples(client, rule):
    page = client.get(f"/rules/{rule}").text
    assert escape(statement_of(rule)) in page
    assert all(f'id="{example.name}"' in page for example in examples_of(rule))


def test_a_disputed_rule_links_to_the_dispute(client):
    assert 'href="/rules/conflict.battler-left"' in client.get("/rules/ds.battler-left").text


def test_an_unknown_rule_is_not_found(client):
    assert client.get("/rules/ds.nonsense").status_code == 404
