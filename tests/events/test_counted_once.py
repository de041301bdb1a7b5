"""Copies, backups and exports change no result, and games that only look alike all count. The games are made up."""

import csv
import io
import shutil
from pathlib import Path

import openpyxl
import pytest

from tricklog.events.event import load_event
from tricklog.views.data.archive import folder_stats

EAST, WEST = "Ann, Bob, Cy, Dee", "Eve, Flo, Gus, Hal"
# Each is made exactly: 7♥ is 200, 6♠ is 40, 6♣ is 60 and 6♦ is 80, and the other side has 10 a trick.
HANDS = [("7H", 7), ("6S", 6), ("6C", 6), ("6D", 6)]
WHOLE, AFTER_TWO = 380, 240


def game(players=EAST, hands=HANDS, final=None, **tags):
    tags = {"Event": "Club night", "Date": "2026-03-06", "Round": 1, "Table": 1} | tags
    lines = ["Game: Five Hundred", *(f"{name}: {value}" for name, value in tags.items() if value)]
    lines += [f"Players: {players}", "Rules: progressive"]
    if final:
        return "\n".join([*lines, f"Final: {final}", ""])
    for number, (bid, tricks) in enumerate(hands, 1):
        lines += [f"Hand {number}", f"Contract {players.split(',')[0]}: {bid}", f"Tricks: {tricks}"]
    return "\n".join([*lines, ""])


def loose(**more):
    return game(**{"Event": "", "Round": "", "Table": ""} | more)


def put(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def night(folder="club/week-1", date="2026-03-06", name="Club night", first=None, seed=1):
    names = ", ".join(f'"{name}"' for name in f"{EAST}, {WEST}".split(", "))
    dated = f"date = {date}\n" if date else ""
    settings = f'name = "{name}"\n{dated}game = "500"\nrules = "progressive"\nseed = {seed}\nplayers = [{names}]\n'
    put(f"{folder}/event.toml", settings)
    put(f"{folder}/round-1-table-1.tgn", first or game(Date=date, Event=name))
    put(f"{folder}/round-1-table-2.tgn", game(WEST, Table=2, Date=date, Event=name))


@pytest.fixture
def ann(run):
    """Ann's score, nights and hands, once every command is seen to count the same games."""

    def ann(folder="club"):
        ladder, standings = run("ladder", folder, "--json"), run("standings", folder, "--json")
        [rung] = [row for row in ladder.lines if row["player"] == "Ann"]
        [row] = [row for row in standings.lines if row["player"] == "Ann"]
        found = run("find", folder, "--player", "Ann", "--json")
        stats = folder_stats(folder).players.get(("Five Hundred", "Ann"), {})
        assert (ladder.status, standings.status, found.status) == (0, 0, 0)
        assert (row["total"], stats.get(("all", "hands"), 0)) == (rung["score"], len(found.lines))
        return rung["score"], rung["nights"], len(found.lines)

    return ann


COPIES = ["round-1-table-1 - Copy.tgn", "a.tgn", "old/round-1-table-1.tgn", "../for-the-newsletter.tgn"]


@pytest.mark.parametrize("name", COPIES)
@pytest.mark.parametrize("hands", [0, 2, 4])
def test_a_copy_that_is_the_same_or_older_is_ignored_with_a_note(name, hands, ann, run):
    night()
    put(f"club/week-1/{name}", game(hands=HANDS[:hands]))
    remarks = run("ladder", "club", "--json").err
    assert ann() == (WHOLE, 1, 4) and "note: " in remarks and "warning" not in remarks
    assert load_event("club/week-1").rounds[1].tables[1].file == str(Path("club/week-1/round-1-table-1.tgn"))


@pytest.mark.parametrize("other", [game(), game(hands=[("8S", 8), ("6S", 6)]), game(final="500 0")])
def test_the_drawn_record_counts_against_a_copy_that_differs_or_has_more(other, ann, run):
    night(first=game(hands=HANDS[:2]))
    put("club/week-1/a.tgn", other)
    assert ann() == (AFTER_TWO, 1, 2)
    ran = run("standings", "club/week-1", "--json")
    assert {row["player"] for row in ran.lines if row["unsettled"]} == {"Ann", "Bob", "Cy", "Dee"}
    for command in (ran, run("ladder", "club"), run("stats", "club"), run("seat", "club/week-1")):
        assert "a.tgn" in command.out + command.err and "round-1-table-1.tgn" in command.out + command.err


@pytest.mark.parametrize("name", COPIES[:3])
@pytest.mark.parametrize("hands", [0, 2, 4])
def test_a_copy_never_becomes_the_file_that_a_table_writes_to(name, hands, run):
    night(first=game(hands=[]))
    put(f"club/week-1/{name}", game(hands=HANDS[:hands]))
    table = load_event("club/week-1").rounds[1].tables[1]
    assert (Path(table.file), table.hands) == (Path("club/week-1/round-1-table-1.tgn"), hands)


def test_a_copy_of_an_empty_record_keeps_no_round_drawn(run):
    night()
    put("club/week-1/round-2-table-1 - Copy.tgn", game(hands=[], Round=2))
    assert run("seat", "club/week-1", "--json").lines[0]["round"] == 2


@pytest.mark.parametrize("label", ["1", "01", "1.0", "R1", '"1,00"', "1.00E+00"])
def test_rounds_and_tables_are_compared_as_numbers(label, ann):
    night()
    table = label.replace("R", "T")
    put(
        "club/week-1/typed.csv",
        f"Round,Table,Pair 1,Score 1,Pair 2,Score 2\n{label},{table},Bob & Dee,150,Cy & Ann,380",
    )
    assert ann() == (WHOLE, 1, 4)


def test_a_sheet_groups_its_rows_by_the_number_of_the_round(run):
    put("a.csv", "Round,Table,Pair,Score\n1,1,Ann & Cy,380\n1.0,01,Bob & Dee,150\n")
    assert run("standings", "a.csv", "--json").lines[0]["wins"] == 1


@pytest.mark.parametrize("lacks", [["Date"], ["Event"], ["Table"], ["Round", "Table"], ["Date", "Event", "Round"]])
@pytest.mark.parametrize("is_an_event", [True, False])
def test_in_one_night_a_tag_that_a_copy_lacks_makes_no_other_game(lacks, is_an_event, ann):
    night()
    if not is_an_event:
        Path("club/week-1/event.toml").unlink()
    put("club/week-1/a.tgn", game(hands=HANDS[:3], **dict.fromkeys(lacks, "")))
    assert ann() == (WHOLE, 1, 4)


def test_a_copy_may_spell_a_name_or_the_date_another_way(ann):
    night()
    put("club/club.toml", '[members]\nAnn = ["Annie"]\nBob = ["Rob"]\n')
    put("club/a.tgn", game("Annie, Rob, CY, Dee", Date="06/03/2026"))
    put("club/week-1/b.tgn", game("Ann, Bob, Cy, Dea"))
    assert ann() == (WHOLE, 1, 4)


@pytest.mark.parametrize("score", [380, 390])
def test_score_cards_do_not_count_beside_their_game(score, ann, run):
    night()
    put("club/week-1/cards.csv", f"Name,Round 1\nAnn,{score}\nBob,150\nEve,380\n")
    assert ann() == (WHOLE, 1, 4) and ("warning" in run("standings", "club/week-1").out) == (score != 380)


@pytest.mark.parametrize("other", [HANDS[:2], [("8S", 8)]])
def test_with_no_drawn_record_the_fuller_counts(other, ann):
    put("club/week-1/a.tgn", game(hands=other))
    put("club/week-1/table one.tgn", game())
    assert ann() == (WHOLE, 1, 4)


@pytest.mark.parametrize("name", ["week-1 - Copy", "a", "backup/week-1", "week-1/saved", "week-2/week-1"])
@pytest.mark.parametrize("date", ["2026-03-06", ""])
@pytest.mark.parametrize("is_an_event", [True, False])
def test_an_older_copy_of_a_night_counts_once(name, date, is_an_event, ann, run):
    night(date=date, first=game(hands=HANDS[:2], Date=date))
    night("club/week-2", "2026-03-13", first=game(hands=HANDS[::-1], Date="2026-03-13"))
    if not is_an_event:
        Path("club/week-1/event.toml").unlink()
    shutil.copytree("club/week-1", "older")
    shutil.move("older", f"club/{name}")
    put("club/week-1/round-1-table-1.tgn", game(Date=date))
    put("club/week-1/round-2-table-1.tgn", game(Round=2, Date=date))
    put("club/week-1/round-2-table-2.tgn", game(WEST, Round=2, Table=2, Date=date))
    if name == "week-2/week-1" and not is_an_event:
        # Only an event.toml sets a folder apart from the night that it is in.
        assert not date or ann() == (3 * WHOLE, 2, 12)
        return
    assert ann() == (3 * WHOLE, 2, 12)
    assert {night["night"] for night in run("ladder", "club", "--json").lines[0]["results"]} == {"week-1", "week-2"}


def test_a_copied_night_that_differs_gives_way_and_what_only_it_has_joins_the_night(ann, run):
    night()
    night("club/backup/week-1", first=game(hands=[("8S", 8)] * 4))
    put("club/backup/week-1/round-2-table-1.tgn", game(Round=2))
    put("club/week-1/round-2-table-1.tgn", game(Round=2, hands=[]))
    put("club/week-1/round-2-table-2.tgn", game(WEST, Round=2, Table=2))
    assert ann() == (2 * WHOLE, 1, 8) and "warning" in run("ladder", "club").out


@pytest.mark.parametrize("date", ["2026-03-20", ""])
def test_a_backup_of_the_whole_season(date, ann):
    night()
    put("club/week-2/a.tgn", game(Date="2026-03-13"))
    put("club/week-3.tgn", game(Date=date, final="100 20"))
    put("club/week-4.tgn", game(Date="", final="200 20"))
    shutil.copytree("club", "saved")
    shutil.move("saved", "club/2026")
    assert ann() == (2 * WHOLE + 300, 4, 8)
    for path in Path("club").rglob("event.toml"):
        path.unlink()
    assert ann() == (2 * WHOLE + 300, 4, 8)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (game(), game(Date="2026-03-13")),
        (game(), game(Event="Evening")),
        (game(), game(Round=2)),
        (game(), game(Table=2)),
        (game(), game("Ann, Flo, Gus, Hal")),
        (loose(), loose(Site="At Bob's")),
        (loose(), loose(hands=HANDS[::-1])),
        (loose(), loose(Date="2026-03-13")),
        (game(Round=""), game(Round="", hands=HANDS[::-1])),
    ],
)
@pytest.mark.parametrize("folder", ["club", "club/week-1"])
def test_games_that_only_look_alike_both_count(one, other, folder, ann):
    put(f"{folder}/a.tgn", one)
    put(f"{folder}/b.tgn", other)
    assert ann()[::2] == (2 * WHOLE, 8)


def test_a_game_with_no_round_or_table_is_not_a_copy_of_one_that_began_the_same(ann):
    put("club/a.tgn", loose())
    put("club/b.tgn", loose(hands=HANDS[:2]))
    assert ann() == (WHOLE + AFTER_TWO, 2, 6)


@pytest.mark.parametrize("tagged", [game, loose])
def test_undated_nights_that_share_only_some_results_both_count(tagged, ann):
    for week, final in enumerate(["100 20", "200 20"], 1):
        put(f"club/week-{week}.tgn", tagged(Date="", final="380 120") + tagged(Date="", Round=2, final=final))
    assert ann() == (2 * 380 + 300, 2, 0)


def test_two_events_on_one_date_with_one_name_are_told_apart_by_their_seeds(ann):
    night()
    night("club/evening", seed=2, first=game(hands=HANDS[:2]))
    put("club/evening/round-1-table-2.tgn", game(WEST, Table=2, final="10 20"))
    assert ann() == (WHOLE + AFTER_TWO, 2, 6)


def test_games_in_one_file_are_taken_as_they_come(ann):
    put("club/a.tgn", loose() * 2)
    put("club/b.tgn", loose() * 2)
    assert ann() == (2 * WHOLE, 1, 8)


@pytest.mark.parametrize("ending", ["tgn", "json", "jsonl", "csv"])
@pytest.mark.parametrize("folder", ["club", "club/week-1"])
@pytest.mark.parametrize(
    ("source", "text", "hands"),
    [
        ("week-1/round-1-table-1.tgn", game(), 4),
        ("home.tgn", loose(Date="2026-04-01", Scorer="Bob") + "# A close game\n", 8),
        ("home.tgn", loose(Date="", hands=HANDS[::-1]), 8),
        ("home.csv", "Date,Pair 1,Score 1,Pair 2,Score 2\n2026-04-01,Ann & Cy,380,Bob & Dee,120\n", 4),
        ("home.csv", "Name,Round 1,Round 2\nAnn,300,80\nBob,100,200\n", 4),
        ("home.csv", "Name,5 Mar,12 Mar\nAnn,300,80\nBob,100,200\n", 4),
    ],
)
def test_what_convert_wrote_counts_once(source, text, hands, folder, ending, ann, run):
    night()
    put(f"club/{source}", text)
    before = ann()
    assert before[::2] == (WHOLE * (1 + source.startswith("home")), hands)
    assert run("convert", f"club/{source}", f"{folder}/converted.{ending}").status == 0
    if folder == "club" or "Date" in text or "Mar" in text:
        assert ann() == before
    elif "Round" not in text:  # with no date, it is taken for a game of the night that it was put in
        assert ann()[::2] == before[::2]


EXPORTS = {
    "hands.csv": "find club --csv hands",
    "bids.csv": "find club --csv bids",
    "plays.csv": "find club --csv plays",
    "found.jsonl": "find club --json",
    "found.tgn": "find club -o -",
    "standings.csv": "standings club/week-1 --csv",
    "standings.json": "standings club --json",
    "ladder.csv": "ladder club --csv",
    "ladder.jsonl": "ladder club --json",
    "stats.json": "stats club --json",
    "check.jsonl": "check club --json",
    "seats.json": "seat club/week-1 --round 1 --json",
}


@pytest.mark.parametrize("folder", ["club", "club/week-1"])
def test_exports_are_passed_over(folder, ann, run):
    night()
    put("club/home.tgn", loose(Date="", hands=HANDS[::-1]))
    for name, command in EXPORTS.items():
        put(f"{folder}/{name}", "")  # as the shell leaves it while the command runs
        ran = run(*command.split())
        assert ran.status == 0 or name == "check.jsonl"
        put(f"{folder}/{name}", ran.out)
    assert run("convert", f"{folder}/found.tgn", f"{folder}/found again.csv").status == 0
    assert ann() == (2 * WHOLE, 2, 8) and run("check", "club").status == 0
    assert run("publish", "club", "-o", "page.html").words.endswith("3 games.")
    assert len(run("find", f"{folder}/found.tgn", "--json").lines) == 12
    assert run("standings", f"{folder}/standings.csv", "--json").lines[0]["total"] == WHOLE
    assert (
        run("find", "club", "-o", f"{folder}/found.tgn", "--force").words == f"12 hands written to {folder}/found.tgn."
    )


def test_hands_that_find_wrote_are_passed_over_without_their_mark_too(ann, run):
    night()
    put("club/home.tgn", loose(Date="", hands=HANDS[::-1]))
    put("club/found.tgn", run("find", "club", "-o", "-").out.replace("Export: find\n", ""))
    assert ann() == (2 * WHOLE, 2, 8)


@pytest.mark.parametrize("name", ["hands.csv", "standings.csv", "ladder.csv"])
def test_an_export_is_known_after_a_spreadsheet_has_saved_it(name, ann, run):
    night()
    rows = list(csv.reader(io.StringIO(run(*EXPORTS[name].split()).out)))
    Path("club/a.csv").write_text("sep=;\r\n" + "\r\n".join(";".join(f'"{c}"' for c in r) for r in rows), "utf-8-sig")
    Path("club/b.tsv").write_text("\r\n".join("\t".join(row) for row in rows), "utf-16")
    workbook = openpyxl.Workbook()
    for row in [["Our season"], [], *rows]:
        workbook.active.append(row)
    workbook.save("club/c.xlsx")
    assert ann() == (WHOLE, 1, 4)


def test_a_file_that_might_have_been_a_night_is_passed_over_with_a_note(run):
    night()
    put("club/week-0.csv", run("standings", "club/week-1", "--csv").out)
    put("club/week-2.tgn", "")
    ran = run("ladder", "club", "--json")
    assert ran.status == 0 and "week-0.csv" in ran.err and "week-2.tgn is empty" in ran.err


def test_a_damaged_json_record_is_not_taken_for_a_report(run):
    night()
    put("club/week-2.json", '{"formt": 1, "header": []}')
    assert "week-2.json game 1 cannot be replayed" in run("ladder", "club").words


def test_a_winner_with_a_lower_total_comes_first(run):
    lines = "Start: 400 490\nContract Ann: 6H\nTricks: 6\n"  # Ann goes out on 500, and the others reach 530
    put("a.tgn", f"Game: 500\nPlayers: {EAST}\n{lines}")
    rows = run("standings", "a.tgn", "--by", "place", "--json").lines
    assert [(row["player"], row["wins"], row["average_place"]) for row in rows[::2]] == [("Ann", 1, 1), ("Bob", 0, 2)]
    assert rows[0]["total"] < rows[2]["total"]


BY_ROUND = "Name,Round 1,Round 2\nAnn,100,200\nBob,110,210\nCy,120,220\nDee,130,230\n"
TOTALS_ONLY = "Name,Score\nAnn,100\nBob,110\nCy,120\nDee,360\nIda,70\nJo,10\nKit,80\n"


@pytest.mark.parametrize("sheet", [BY_ROUND, TOTALS_ONLY])
@pytest.mark.parametrize(
    "copy",
    ["april (Jo's conflicted copy 2026-04-04)", "april.sync-conflict-20260404-101500-AB3", "april - Copy", "april2"],
)
def test_an_undated_sheet_counts_once_though_its_copy_has_one_score_changed(run, ann, sheet, copy):
    put("club/april.csv", sheet)
    put(f"club/{copy}.csv", sheet.replace("100", "150"))
    ladder = run("ladder", "club", "--json")
    scores = {row["player"]: row["score"] for row in ladder.lines}
    assert scores["Dee"] == 360 and scores["Ann"] == (300 if sheet == BY_ROUND else 100)
    assert "is in doubt" in ladder.err
    assert ann() == (scores["Ann"], 1, 0)


@pytest.mark.parametrize("copy", ["april - Copy", "april2"])
def test_an_undated_record_counts_once_though_its_copy_has_one_game_changed(ann, copy):
    games = [loose(Date="", hands=HANDS[first:] + HANDS[:first]) for first in range(4)]
    put("club/april.tgn", "".join(games))
    put(f"club/{copy}.tgn", "".join([*games[:3], loose(Date="", hands=[("8S", 8)] * 4)]))
    assert ann() == (4 * WHOLE, 1, 16)


def test_a_copy_may_lack_the_misdeal_that_a_game_began_with(ann):
    put("club/a.tgn", loose().replace("Hand 1\n", "Hand 1\nMisdeal\nHand 1\n"))
    put("club/b.tgn", loose())
    assert ann() == (WHOLE, 1, 4)


@pytest.mark.parametrize(("second", "nights"), [("2026-03-13", 2), ("2026-03-06 again", 1), ("saved", 1)])
def test_games_with_no_date_have_the_one_in_the_name_of_their_night(ann, second, nights):
    put("club/club.toml", "")
    put("club/2026-03-06/a.tgn", game(Date=""))
    put(f"club/{second}/a.tgn", game(Date=""))
    assert ann() == (nights * WHOLE, nights, nights * 4)


def test_files_too_large_to_keep_in_memory_count_the_same(ann, monkeypatch):
    monkeypatch.setattr("tricklog.events.suspects._BYTES_KEPT", 0)
    put("club/a.tgn", loose())
    put("club/b.tgn", loose())
    assert ann() == (WHOLE, 1, 4)


@pytest.mark.parametrize(("final", "score"), [("510 70", 510), ("530 200", 1040)])
def test_a_copy_of_one_undated_game_is_another_game_if_it_has_only_served_as_a_form(ann, final, score):
    put("club/april.tgn", loose(Date="", final="510 60"))
    put("club/april - Copy.tgn", loose(Date="", final=final))
    assert ann()[0] == score


def test_two_undated_weeks_with_a_few_scores_alike_both_count(run):
    put("club/week.csv", TOTALS_ONLY)
    put(
        "club/week-2.csv", TOTALS_ONLY.replace("120", "20").replace("360", "40").replace("70", "90").replace("80", "30")
    )
    scores = {row["player"]: row["score"] for row in run("ladder", "club", "--json").lines}
    assert scores == {"Ann": 200, "Bob": 220, "Cy": 140, "Dee": 400, "Ida": 160, "Jo": 20, "Kit": 110}


def test_noughts_for_absent_players_do_not_make_two_weeks_one(run):
    absent = "".join(f"{name},0\n" for name in f"{WEST}, Ida".split(", "))
    put("club/week.csv", f"Name,Score\nAnn,100\nBob,50\n{absent}")
    put("club/week-2.csv", f"Name,Score\nAnn,30\nBob,70\n{absent}")
    assert [row["score"] for row in run("ladder", "club", "--json").lines[:2]] == [130, 120]


def test_the_ladder_names_a_table_that_has_nothing_entered(run):
    night(first=game(hands=[]))
    assert "nothing is entered for round 1, table 1" in run("ladder", "club", "--json").err
    assert "Some results of 6 Mar are missing or in doubt." in run("ladder", "club").out


BY_TABLE = (
    "Date,Round,Table,Pair 1,Score 1,Pair 2,Score 2\n"
    "2026-03-13,1,1,Ann & Bob,500,Cy & Dee,120\n2026-03-13,1,2,Eve & Flo,510,Gus & Hal,30\n"
)


@pytest.mark.parametrize(("sheet", "name", "bob"), [(BY_TABLE, "mended", 500), (BY_ROUND, "april - Copy", 320)])
def test_a_sheet_whose_copy_has_one_name_changed_counts_once_and_is_in_doubt(run, sheet, name, bob):
    put("club/april.csv", sheet)
    put(f"club/{name}.csv", sheet.replace("Ann", "Anne"))
    ladder = run("ladder", "club", "--json")
    scores = {row["player"]: row["score"] for row in ladder.lines}
    assert scores["Bob"] == bob and "Anne" not in scores and "is in doubt" in ladder.err


def test_a_copy_of_a_record_that_names_another_player_puts_it_in_doubt(run):
    night()
    put("club/week-1/round-1-table-1 - Copy.tgn", game(EAST.replace("Dee", "Merv")))
    assert "round 1, table 1 is in doubt" in run("standings", "club/week-1", "--json").err


def test_the_date_in_the_name_of_a_backup_makes_no_new_night(run):
    put("club/2026-03-20.csv", BY_ROUND)
    put("club/scores backup 2026-03-22.csv", BY_ROUND)
    assert run("ladder", "club", "--json").lines[0]["score"] == 360


def test_the_ladder_says_that_a_planned_round_has_no_record(run):
    night()
    put("club/week-1/event.toml", Path("club/week-1/event.toml").read_text() + "rounds = 2\n")
    assert "there is no record of 1 planned round" in run("ladder", "club", "--json").err
