import pytest

from tests.formats.seeds import PTN
from tests.helpers import SAMPLE


@pytest.fixture
def export(run, saved):
    def export(options, auction, *more, seats=("North", "East", "South", "West"), first="N"):
        tags = ['[GameCode "FiveHundred"]', f'[GameOptionsJson "{{{options}}}"]', *(f'[{s} "Mr {s}"]' for s in seats)]
        text = "\n".join([*tags, f'[Auction "{first}"]', auction, *more])
        [report] = run("check", "--json", saved("a.ptn", text)).lines
        return report, [found["code"] for found in report["findings"] if found["code"] != "unfinished-hand"]

    return export


def test_an_export_is_the_same_hand_as_its_record(run, saved):
    [report] = run("check", "--json", saved("a.ptn", PTN.replace("Bob", "Mum and Dad"))).lines
    [same] = run("check", "--json", saved("a.tgn", SAMPLE.replace("Bob", "Mum + Dad"))).lines
    assert (report["hands"], report["findings"]) == (same["hands"], [])
    assert report["notes"] == ["options not mapped: chat=false"]
    assert '"Euchre"' in run("check", saved("b.ptn", PTN.replace("FiveHundred", "Euchre"))).out


@pytest.mark.parametrize(
    ("options", "auction", "codes"),
    [
        ("", "Nullo 8♠ Pass Pass", []),
        ('"variation":1', "Nullo 8♠ Pass Pass\nPass", []),
        ('"S8Overbid250Nullo":false', "Nullo 8♠ Pass Pass", ["bid-too-low"]),
        ("", "iNT 6♥ Pass Pass", ["bid-too-low"]),
        ("", "6♠ 7♠ Pass Pass\n8♠", ["bid-out-of-turn"]),
        ('"variation":1,"bidAfterPass":2', "Pass 6♠ Pass Pass\n7♠ Pass Pass Pass", []),
        ('"variation":1,"bidAfterPass":2', "6♠ 7♠ Pass Pass\nPass - - -", []),
        ('"deckSize":46', "6♠ Pass Pass Pass", ["bad-rule"]),
    ],
)
def test_options(options, auction, codes, export):
    assert export(options, auction)[1] == codes


def test_three_seats_and_six(export):
    report, codes = export('"players":3', "6♥ Pass Pass", seats=("South", "West", "East"), first="W")
    assert (len(report["sides"]), codes) == (3, [])
    six = ("South", "SouthWest", "NorthWest", "North", "NorthEast", "SouthEast")
    report, codes = export(
        '"players":6', "6♥" + " Pass" * 5, '[Declarer "SW"]', '[Contract "6♥"]', seats=six, first="SW"
    )
    assert (["Mr NorthEast", "Mr SouthWest"] in report["sides"], codes) == (True, [])


def test_a_led_joker_needs_no_suit(export):
    deal = next(line for line in PTN.splitlines() if line.startswith("[Deal "))
    play = (deal, '[Undealt "HQH4D8"]', '[Declarer "N"]', '[Contract "6NT"]', '[Play "N"]', "JH D4 D6 D5")
    assert export("", "6NT Pass Pass Pass", *play)[1] == []
