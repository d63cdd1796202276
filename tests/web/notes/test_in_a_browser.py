from playwright.sync_api import expect

from app.store.accounts.invitations import accept, setup_link
from app.web.application import create_app
from tests.support.browser import check_page, phone, serving
from tests.support.web import make_settings


def test_a_judge_signs_in_writes_edits_and_finds_a_note(browser, tmp_path):
    app = create_app(make_settings(tmp_path))
    with serving(app) as url, phone(browser, url) as page:
        accept(app.state.database, setup_link(app.state.database), "José", "correct horse")
        page.goto("/cards/14087893")
        page.get_by_role("link", name="Write a note").tap()
        page.get_by_label("Name").fill("josé")
        page.get_by_label("Password").fill("correct horse")
        check_page(page)
        page.get_by_role("button", name="Sign in").tap()

        page.get_by_label("Title").fill("Moon against the mirror")
        page.get_by_label("Add a card").fill("mirror force")
        page.get_by_role("button", name="Add", exact=True).tap()
        expect(page.get_by_role("checkbox", name="Mirror Force")).to_be_checked()
        page.get_by_label("Text", exact=True).fill("La **activación** es legal.")
        page.get_by_role("button", name="Preview").tap()
        expect(page.locator("#preview strong")).to_have_text("activación")
        check_page(page)
        page.get_by_role("button", name="Save").tap()

        page.get_by_role("link", name="Edit").tap()
        page.get_by_label("Text", exact=True).fill("La **activación** no es legal. 데미지 스텝에는 안 된다.")
        page.get_by_role("button", name="Save").tap()
        expect(page.get_by_role("link", name="Book of Moon")).to_be_visible()
        check_page(page)
        page.get_by_role("link", name="History").tap()
        expect(page.locator("ins").first).to_have_text("no")
        check_page(page)

        page.goto("/notes")
        page.get_by_role("searchbox", name="Search the notes").fill("activacion 스텝")
        page.keyboard.press("Enter")
        page.wait_for_url("**/notes?q=*")
        expect(page.get_by_role("link", name="Moon against the mirror")).to_be_visible()
        check_page(page)
        for path in ("/account", "/judges"):
            page.goto(path)
            check_page(page)
