"""Whole nights in a browser, under a name that is no secure context, as on a hall's network."""

import re

import pytest
from playwright.sync_api import expect

from tests.games import NAMES, VARIANTS
from tests.helpers import SAMPLE
from tricklog.engine.games import rules_for
from tricklog.table.tapping.offers import offer

PHONE, DESKTOP = {"width": 320, "height": 600}, {"width": 1200, "height": 800}
ODD_NAME = "<i Al"
_FAULTS = """() => [
  ...(document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : []),
  ...[...document.querySelectorAll("button, select, summary, .button, nav a")]
    .filter((own) => own.offsetParent && Math.min(own.offsetHeight, own.offsetWidth) < 44).map((own) => own.outerHTML),
  ...[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
    .filter((own) => !own.labels.length && !own.getAttribute("aria-label")).map((own) => own.outerHTML),
  ...[...document.querySelectorAll("i")].filter((own) => own.attributes.length).map(() => "a name became markup"),
  ...(document.body.innerText.match(/Contract \\w+:|Tricks: \\d|tricklog [a-z]+ |--\\w+|\\w=\\w/g) || []),
]"""


@pytest.fixture
def hall(browser, serve, tmp_path):
    """A server on an empty folder, and a way to open its pages. None may have an error, or ask another host."""
    server, trouble, contexts = serve(tmp_path / "club", "--host-name", "hall.test"), [], []
    address = f"http://hall.test:{server.port}"

    def visit(path, size):
        contexts.append(browser.new_context(viewport=size))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url.startswith(address) or trouble.append(request.url))
        page.goto(address + path)
        return page

    server.visit, server.trouble = visit, trouble
    yield server
    for context in contexts:
        context.close()
    assert trouble == []


def tap(page, *labels):
    for label in labels:
        page.wait_for_load_state()
        assert page.evaluate(_FAULTS) == []
        page.get_by_role("button", name=label, exact=True).first.click()


def go(page, label):
    page.wait_for_load_state()
    assert page.evaluate(_FAULTS) == []
    page.get_by_role("link", name=label).first.click()


def shows(page, words):
    expect(page.locator("main")).to_contain_text(words, timeout=20_000)


def start(hall, game, size):
    desk = hall.visit(hall.desk, size)
    go(desk, "Start a club night")
    # The draw is by chance, so nearly every name is long: wherever a name is shown, a long one is.
    names = [f"{own} Featherstonehaughson" for own in (*NAMES, "Gus", "Hal", "Ida", "Jan", "Kit")]
    desk.fill("textarea", "\n".join([*names, ODD_NAME]))
    desk.get_by_label(game, exact=True).check()
    desk.evaluate("document.querySelector('[name=length]').add(new Option('', 'hands=2, target=off', true, true))")
    tap(desk, "Seat round 1")
    shows(desk, "Round 1 is seated")
    return desk


def five_hundred_hand(phone, players):
    tap(phone, players[0], re.compile("^7 ?♥"), "8", "Save")


def hearts_hand(phone, players):
    phone.get_by_label(f"{players[1]}’s hearts").fill("4")
    expect(phone.get_by_role("button", name="Next")).to_be_disabled()
    tap(phone, f"{players[2]} took the rest", players[3], "Next", "Save")


@pytest.mark.parametrize(
    ("game", "size", "hand", "totals", "paper"),
    [
        ("Five Hundred", DESKTOP, five_hundred_hand, [400, 40], "900\n-120\n"),
        ("Hearts", PHONE, hearts_hand, [0, 8, 18, 26], "1\n11\n20\n20\n"),
    ],
    ids=["Five Hundred", "Hearts"],
)
def test_a_whole_night(hall, game, size, hand, totals, paper):
    desk, links = start(hall, game, size), [hall.table(1), hall.table(2)]
    board, phones = hall.visit(hall.board, size), [hall.visit(link, PHONE) for link in links]
    for round_ in (1, 2):
        for phone, link in zip(phones, links, strict=True):
            expect(phone.locator("h1")).to_contain_text(f"Round {round_}")
            for number in (1, 2):
                shows(phone, f"Hand {number} of 2")
                hand(phone, hall.state(link)["players"])
            tap(phone, "Yes, that is right")
            shows(phone, "The result is confirmed")
            assert hall.state(link)["totals"] == totals
        shows(desk, "Waiting for table 3")
        go(desk, "Type in results")
        expect(desk.locator("[data-table='3'] input").first).to_be_focused()
        desk.keyboard.type(paper)
        shows(desk, "Saved")
        go(desk, "Back to the tables")
        if round_ == 1:
            tap(desk, "Draw round 2")
            shows(phones[0], "Where to go for round 2")
            shows(board, "Round 2: where to sit")
            tap(desk, "Open round 2")
    go(desk, "Finish the night")
    tap(desk, "Finish the night here, and see the prizes")
    shows(board, "The prizes")
    board.get_by_label("Find your name").fill("<i al")
    expect(board.locator(".leaders li:visible")).to_have_count(1)
    with desk.expect_download() as saved:
        go(desk, "Save a page to send round")
    assert "&lt;i Al" in saved.value.path().read_text("utf-8")
    go(desk, "See the ladder")
    shows(desk, ODD_NAME)
    assert desk.evaluate(_FAULTS) == board.evaluate(_FAULTS) == []


@pytest.mark.parametrize(("before", "after"), [("", "12"), ("1", "2")])
def test_news_does_not_take_the_keyboard_from_someone_who_is_typing(hall, before, after):
    start(hall, "Hearts", DESKTOP)
    phone = hall.visit(link := hall.table(1), PHONE)
    box = phone.get_by_label(f"{hall.state(link)['players'][0]}’s hearts")
    box.focus()
    phone.keyboard.type(before)
    assert hall.post(f"{link}/signals", {"signal": "call"}).status == 200
    shows(phone, "The director has been called")
    phone.keyboard.type(after)
    expect(box).to_have_value("12")


def test_a_phone_drops_out_another_gets_in_first_and_the_desk_rules(hall):
    desk, link = start(hall, "Five Hundred", DESKTOP), hall.table(1)
    players, one, other = hall.state(link)["players"], hall.visit(link, PHONE), hall.visit(link, PHONE)
    one.route("**/entries", lambda route: route.abort())
    five_hundred_hand(one, players)
    one.reload()
    shows(one, "Waiting to send")
    tap(other, players[1], re.compile("^6 ?♠"), "6", "Save")
    shows(other, "Hand 2 of 2")
    one.unroute("**/entries")
    shows(one, "Someone else has entered this hand")
    tap(one, "Use this phone’s instead")
    shows(other, "made 7♥ with 8 tricks")

    tap(one, "Something else happened", re.compile("A renege"), players[1])
    five_hundred_hand(one, players)
    shows(desk, "Needs a ruling")
    go(desk, "Table 1")
    tap(desk, re.compile("^Score it"), "Give this ruling")
    shows(other, "The game is over")
    hall.trouble[:] = [own for own in hall.trouble if not re.search("ERR_FAILED|status of 409", str(own))]


def test_a_later_hand_that_waited_behind_a_conflict_is_not_lost(hall):
    start(hall, "Five Hundred", DESKTOP)
    link = hall.table(1)
    players, one, other = hall.state(link)["players"], hall.visit(link, PHONE), hall.visit(link, PHONE)
    one.route("**/entries", lambda route: route.abort())
    five_hundred_hand(one, players)
    five_hundred_hand(one, players)
    tap(other, players[1], re.compile("^6 ?♠"), "6", "Save")
    shows(other, "Hand 2 of 2")
    one.unroute("**/entries")
    tap(one, "Keep what is saved", "Save this hand")
    shows(other, "The game is over")
    assert hall.state(link)["totals"] == [40 + 200, 40 + 20]
    hall.trouble[:] = [own for own in hall.trouble if not re.search("ERR_FAILED|status of 409", str(own))]


_TAP_AT_RANDOM = """async (seed) => {
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const pause = () => new Promise((done) => setTimeout(done));
  const all = (selector) => [...document.querySelectorAll(`#step ${selector}`)];
  const any = (some) => some[below(some.length)].click();
  for (let hands = 0; hands < 1 && !/is over|was not saved/.test(document.body.innerText); ) {
    await pause();
    if (all(".summary").length) {
      all(".main")[0].click();
      for (hands++; /Saving/.test(document.body.innerText); ) await pause();
    } else if (all(".rest").length) {
      const takers = all("[aria-label^='Who took']").map((own) => own.children);
      [all(".counter button"), all(".rest"), ...takers].forEach(any);
      all(".main")[0].click();
    } else if (all(".picks button").length) any(all(".picks button"));
    else if (/must rule|Rule on the hand/.test(document.body.innerText)) break;
  }
}"""


def test_every_number_of_players_and_every_option_can_be_tapped_in(hall):
    phone = hall.visit("/", PHONE)
    # A page knows only the sides and what it is offered, so one set of rules stands for all that give the same.
    books = {case: rules_for(*case) for case in VARIANTS}
    different = {(own.seating, re.sub(r"'value': \d+", "", str(offer(own)))): case for case, own in books.items()}
    for seed, (game, players, rules) in enumerate(different.values(), 1):
        fields = {"game": game, "names": "\n".join(NAMES[:players]), "length": rules}
        link = hall.ask("POST", f"{hall.desk}/new-game", *hall.encoded(fields)).headers["location"]
        phone.goto(f"http://hall.test:{hall.port}{link}")
        phone.evaluate(_TAP_AT_RANDOM, seed * 7919)
        # Counts that are chosen at random may be ones that no cards give.
        refused = "".join(phone.locator(".banner.bad").all_inner_texts())
        assert not refused or (game == "Hearts" and "No hand gives" in refused), (game, players, rules)
        hands = hall.state(link)["hands"]
        assert (hands or refused) and all(own["score"] and not own["in_doubt"] for own in hands), (
            game,
            players,
            rules,
            hands,
        )
    hall.trouble[:] = [own for own in hall.trouble if "status of 422" not in str(own)]


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_hand_is_annotated_and_read_back_from_the_record(hall, size):
    typed = SAMPLE.replace("Kitty: QH 4H 8D", "widow  qh 4h 8d   # as typed")
    (path := hall.folder / "a.tgn").write_text(typed)
    page = hall.visit(f"{hall.desk}/study", size)
    page.get_by_role("link", name="Game 1").click()
    page.get_by_text("Try another call for Ann").click()
    page.get_by_role("button", name="7♥", exact=True).click()
    shows(page, "Instead of 8♥: Ann 7♥")
    page.get_by_role("button", name=re.compile("^3\\. A♥")).click()
    comment = page.get_by_label("Comment").input_value()
    page.get_by_label("Comment").fill("half a thought")
    page.get_by_role("button", name="Open-cards values").click()
    expect(page.locator(".worth")).to_have_count(7, timeout=120_000)
    page.get_by_label("Comment").fill(comment)
    page.get_by_label("queen of spades").click()
    shows(page, "trick 4 (variation)")
    page.get_by_label("Interesting").click()
    shows(page, "Q♠!?")
    page.get_by_label("Comment").fill("A **thought** {of} <i x")
    page.get_by_role("button", name="Save the comment").click()
    expect(page.locator(".told strong")).to_have_text("thought")
    wanted = typed.replace("8H pass", "8H (7H) pass").replace(
        "KS 8S 10S", r"KS (QS!? {A **thought** \{of\} <i x}) 8S 10S"
    )
    assert path.read_text() == wanted
    for left in ("(QS!?)", "(QS)", "(7H)", "8H pass"):
        with page.expect_response("**/changes"):
            page.get_by_role("button", name="Undo").click()
        assert left in path.read_text()
    assert path.read_text() == typed and page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_ending_and_a_tables_hand_are_tapped_in(hall):
    fields = {"way": "ending", "game": "Five Hundred", "tricks": 1, "leader": 1, "bid": "7S", "won": "6 3"}
    made = hall.ask("POST", f"{hall.desk}/study", *hall.encoded(fields | {"names": "\n".join(NAMES[:4])}))
    page = hall.visit(made.headers["location"], DESKTOP)
    for name, card in zip(NAMES, ("A♠", "K♠", "Q♠", "5♠"), strict=False):
        shows(page, f"does {name} hold")
        for label in (card, "Done: 1 of 1"):
            page.locator("#entering").get_by_role("button", name=label).click()
    page.get_by_role("button", name="Advice from this seat").click()
    shows(page, "no advice")
    page.get_by_label("king of spades").click()
    shows(page, "(variation)")
    [path] = hall.folder.rglob("*.tgn")
    assert path.read_text().endswith("Held Dee: 5S\nWon 6 3\n10. Bob to lead\nSolution KS\n")

    start(hall, "Five Hundred", DESKTOP)
    phone, players = hall.visit(link := hall.table(1), PHONE), hall.state(link)["players"]
    phone.get_by_text("More").click()
    tap(phone, "Record card by card", players[0], "7♥")
    for name, card in zip((*players[:3], players[2]), ("Joker", "5♠", "6♠", "6♥"), strict=True):
        shows(phone, f"What did {name} play?")
        tap(phone, card)
        if card == "6♠":
            shows(phone, f"What did {players[3]} play?")
            tap(phone, "‹ Take it back")
    shows(phone, f"What did {players[3]} play?")
    assert hall.state(link)["record"].endswith(": Jk 5S 6H\n")
    assert hall.post(f"{link}/entries", hall.entry(link, taps=["Ruling: 0 0"])).status == 422


def test_a_members_charts_fit_a_small_phone(hall):
    (hall.folder / "a.tgn").write_text(SAMPLE, "utf-8")
    page = hall.visit(f"{hall.desk}/members?name=Ann", PHONE)
    shows(page, "How often they bid")
    assert page.evaluate(_FAULTS) == []
    assert len({link.bounding_box()["y"] for link in page.locator("nav a").all()}) == 1
