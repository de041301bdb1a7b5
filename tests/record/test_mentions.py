import pytest

from tricklog.record.cards import show
from tricklog.record.mentions import cards_named


@pytest.mark.parametrize(
    ("comment", "cards"),
    [
        ("Dee has the **ace** of clubs", "A♣"), ("**A**♣", "A♣"), ("the A of clubs", "A♣"), ("KQ of hearts", "K♥ Q♥"),
        ("AQ10♣", "A♣ Q♣ 10♣"), ("Ac and TD", "10♦ A♣"), ("♠J9, the club ace", "J♠ 9♠ A♣"), ("the Joker", "Jk"),
        ("King and queen of Hearts", "K♥ Q♥"), ("As a rule, lead 2 trumps", ""),
        ("QJ7 in spades", "Q♠ J♠ 7♠"), ("Spades: Q J 7 with Pat", "Q♠ J♠ 7♠"), ("K8 doubleton in clubs", "K♣ 8♣"),
        ("the jack of ♦", "J♦"), ("has the qs, as ever", "Q♠"), ("♣Kxx or Qx of hearts", "Q♥ K♣"), ("♥ K 9", "K♥ 9♥"),
        ("the Black Lady", "Q♠"), ("A trick in spades, ah well", ""), ("♠A K♥", "A♠ K♥"),
    ],
)  # fmt: skip
def test_the_cards_that_a_comment_names(comment, cards):
    assert show(cards_named(comment)) == cards
