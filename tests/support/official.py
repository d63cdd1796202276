"""Cards of the starter set for tests of Konami's notes and Q&A, with their Konami ids."""

MOON, MOON_ID = "Book of Moon", 5432
HONEST, HONEST_ID = "Honest", 7574
ASH, ASH_ID = "Ash Blossom & Joyous Spring", 12950

CAN = "■ダメージステップでも発動できます。"
CANNOT = "■ダメージステップには発動できません。"


def official(client, *cards, **more):
    response = client.get("/api/v1/official", params={"card": cards, **more})
    assert response.status_code == 200, response.text
    return response.json()


def panel(client, *cards, **more):
    return client.get("/official/panel", params={"card": cards, **more})


def ids(report):
    return [entry["id"] for entry in report["entries"]]
