"""Made-up inputs of each format."""

import tricklog
from tests.helpers import CORPUS, SAMPLE, record
from tricklog.store.outputs import record_text

BIDS_SHEET = "Hand,Bidder,Bid,Tricks,Ann & Cy,Bob & Dee\n1,Ann,7 hearts,7,200,30\n2,Bob,6♠,5,50,-40\nTotal,,,,250,-10\n"
LONG_SHEET = "game,hand,name,score\n" + "".join(
    f"1,{hand},{name},{score}\n"
    for name, scores in {"Ann": (0, 4), "Bob": (13, 2), "Cy": (13, 20)}.items()
    for hand, score in enumerate(scores, 1)
)
RESULTS_SHEET = (
    "Round,Table,Pair 1,Score 1,Pair 2,Score 2\n1,1,Ann & Cy,640,Bob & Dee,180\n,2,Eve & Gus,-40,Flo & Hal,310\n"
)
# The hand of SAMPLE, with Ann at North.
PTN = r"""% PTN
[Event "A made-up export"]
[GameCode "FiveHundred"]
[GameOptionsJson "{\"variation\":1,\"mustBidToWin\":true,\"chat\":false}"]
[North "Ann (Auto)"]
[East "Bob"]
[South "Cy"]
[West "Dee"]
[Dealer "W"]
[Deal "N:A6.AKJ9.7.K5.H KQ9.85.KJ4.96 85.T6.A96.QT7 JT7.7.QT5.AJ8"]
[Undealt "HQH4D8"]
[Declarer "N"]
[Contract "8♥"]
[Auction "N"]
8♥ Pass Pass Pass
[CardsRemoved "N:S6D8C5"]
[Play "N"]
JH H5 H6 H7
HJ H8 HT D5
HA DJ S5 S7
SA SK S8 ST
D7 D4 DA DT
CK C6 C7 CA
H4 C9 CT CJ
HK S9 D6 C8
HQ SQ D9 SJ
H9 DK CQ DQ
"""
MIXED = record(
    "Five Hundred",
    "{about} | Start: 1,020 40 | Hand 2 {x} # r | Board: 7 | Substitute Dee: Eve | Bids A: 6S p 7♥ 8S 8H - p 9S | "
    "Held Bob: ♠AKx ♥- | 8. xx xS 4H! (5H {y} (xx) / 6H) | Claim E: 1 | Penalty C: 5 | Ruling: 1 2 | "
    "Hand | Misdeal: z | "
    "Final: 3 4 | Winner: Ann & Cy",
    "australian",
)
SEEDS = [
    *((".tgn", path.read_text("utf-8")) for path in sorted(CORPUS.glob("faults/*.tgn"))),
    *[(".tgn", SAMPLE), (".tgn", MIXED), (".tgn", f"Title\n{MIXED}\nRound: 2\n{MIXED}")],
    *[(".csv", sheet) for sheet in (BIDS_SHEET, LONG_SHEET, RESULTS_SHEET)],
    (".csv", (CORPUS / "disputes/kitchen-table.csv").read_text()),
    (".json", "".join(record_text(tricklog.loads(MIXED), ".json"))),
    (".ptn", PTN),
]
STUDIED = [
    record(
        "500",
        "Dealer: Dee | Deal Ann: Jk AS 6S AH KH JH 9H 7D KC 5C | Kitty: QH 4H 8D | "
        "Bids Ann: 8H? {Question:} (7H! 8S) p p p | "
        "Discard: 6S 8D 5C (7D) | 1. Ann: Jk {Question: Now?} (JH) 5H",
    ),
    record(
        "500",
        "Contract Ann: 7NT | Held Ann: Jk 5H | Held Bob: 5S QH | Held Cy: 4H 5D | Held Dee: 8D 9D | Won 5 3 | "
        "9. Ann to lead | Solution Jk=H! QH (5S) 4H 8D / 5H",
    ),
    record("Hearts", "Hand 1 | Pass Ann: QS AH 2C (3C) | Pass Bob: 9S 5D 10H | 1. Bob: 2C xC KC AC | Points: 0 13 5 8"),
]
