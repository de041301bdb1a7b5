"""The server, while people copy, delete and break the files of a made-up club."""

import re
import shutil

import pytest

NAMES = "Ann\nAnnie\nCy\nDee\nEve\nFlo\nGus\nHal"


@pytest.fixture
def club(serve, tmp_path):
    server = serve(tmp_path / "club")
    server.start = lambda date: start(server, date)
    return server


def start(server, date):
    """The desk's page of a new night, and its folder."""
    fields = {"game": "Five Hundred", "names": NAMES, "length": "hands=4, target=off", "name": "night", "date": date}
    page = server.form(f"{server.desk}/new-night", **fields).text
    return re.search('action="([^"]+)/clock"', page)[1], server.folder / f"{date}-night"


def play(server, link, *numbers, tricks=8):
    for number in numbers:
        assert server.enter(link, *server.hand(link, number, tricks)).status == 200


@pytest.mark.parametrize("hands_before", [0, 1])
def test_the_drawn_record_takes_the_hands_and_a_copy_takes_none(club, hands_before):
    (desk, night), table = club.start("2026-03-06"), club.table(1)
    play(club, table, *range(1, hands_before + 1))
    copy = shutil.copy(night / "round-1-table-1.tgn", night / "round-1-table-1 - Copy.tgn")
    shutil.copytree(night, club.folder / "2026-03-06-night - Copy")
    before = copy.read_text()
    play(club, table, *range(hands_before + 1, 5))
    assert copy.read_text() == before and "in doubt" not in club.get(desk).words
    assert club.get(f"{club.desk}/club").text.count("/night/") == 1
    copy.unlink()
    assert club.state(table)["totals"] == [800, 80]


@pytest.mark.parametrize(("keep", "totals"), [("counted", [200, 20]), ("other", [400, 50])])
def test_the_desk_shows_two_records_side_by_side_and_the_organiser_chooses(club, keep, totals):
    (desk, night), table = club.start("2026-03-06"), club.table(1)
    play(club, table, 1)
    text = (night / "round-1-table-1.tgn").read_text() + "\n".join(["", *club.hand(table, 2, 7), ""])
    (night / "round-1-table-1 (conflicted copy).tgn").write_text(text)
    assert "Round 1, table 1 is in doubt" in club.get(desk).words
    page = club.get(f"{desk}/copies")
    assert re.search(r"round-1-table-1\.tgn .*conflicted copy.* Hand 2 differs – .* with 7 tricks", page.words)
    form = {"conflict": re.search('name="conflict" value="(.*?)"', page.text)[1], "keep": keep}
    assert "has one record now" in club.form(f"{desk}/choose-record", **form).words
    assert club.state(table)["totals"] == totals and "in doubt" not in club.get(desk).words
    assert any(path.read_text() == text for path in (night / ".set-aside").iterdir())


@pytest.mark.parametrize(("text", "fault"), [(None, "is missing"), ("", "is empty"), ("Dear Ann,", "cannot be read")])
def test_a_lost_record_is_named_with_its_players_on_every_page(club, text, fault):
    (desk, night), table = club.start("2026-03-06"), club.table(2)
    # The seed no longer gives these seats.
    club.form(f"{desk}/swap", round=1, **dict(zip(("one", "other"), club.state(table)["players"], strict=False)))
    before, record = club.state(table), night / "round-1-table-2.tgn"
    waiting = {"id": "w", "game": before["id"], "words": "", "command": {"do": "add", "after": None, "mishaps": []}}
    waiting["command"]["answers"] = {"bidder": 0, "bid": "7H", "tricks": 8}
    record.unlink() if text is None else record.write_text(text)
    for tab in ("tables", "typing", "players", "standings", "print", "paper?only=sheets"):
        page = club.get(f"{desk}/{tab}")
        told = re.search(rf"Round 1, table 2 \((.*?)\): its record, round-1-table-2\.tgn, {fault}", page.words)
        assert page.status in (200, 422) and set(re.split(", | and ", told[1])) == set(before["players"]), tab
    assert fault in club.state(table)["idle"] and club.get(club.board).status == 200
    assert club.form(f"{desk}/draw", round=2).status == 422 and not list(night.glob("round-2*"))
    assert club.post(f"{table}/entries", waiting).status == 507

    club.form(f"{desk}/restore", round=1, table=2)
    assert club.post(f"{table}/entries", waiting).data["totals"] == [200, 20]
    assert "Round 2 is drawn" in club.form(f"{desk}/draw", round=2).words


def test_two_who_played_on_one_night_are_not_joined_and_a_club_broken_so_opens(club, serve):
    desk, _ = club.start("2026-03-06")
    for number in (1, 2):
        play(club, club.table(number), 1)
    refused = club.form(f"{club.desk}/ladder", member="Ann", other="Annie")
    assert refused.status == 422 and not (club.folder / "club.toml").exists()

    (club.folder / "club.toml").write_text('[members]\nAnn = ["Annie"]\n')
    club.kill()
    again = serve(club.folder)
    assert [again.get(path).status for path in (desk, again.board, again.table(1))] == [200] * 3
    assert all(name in again.get(f"{again.desk}/ladder").words for name in NAMES.split())


@pytest.mark.parametrize("broken", ["club.toml", "2026-03-13-night/event.toml"])
def test_a_file_broken_by_hand_is_named_and_the_other_nights_work(club, serve, broken):
    desk, _ = club.start("2026-03-06")
    club.start("2026-03-13")
    club.kill()
    (club.folder / broken).write_text("# Ours.\nname: Friday\n")
    again = serve(club.folder)
    assert f"{broken}, line 2" in again.get(f"{again.desk}/club").words.lower()
    assert again.get(again.board).status == again.get(f"{again.desk}/ladder").status == 200
    play(again, f"{desk}/game/1/1", 1)
