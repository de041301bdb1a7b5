"""Links to one hand, and the Study's requests as any program might send them."""

import re
from urllib.parse import urlsplit

from tests import secrets
from tests.helpers import SAMPLE

BEGUN = SAMPLE.partition("4. Bob")[0]
OTHER_HAND = "Hand 2 {Only in the other hand.}\nContract Bob: 6S\nTricks: 7\n"
BOB = 1


def study_of(server):
    return re.search(r'href="([^"]+/study/[^"]+)"', server.get(f"{server.desk}/study").text)[1]


def moment(server, hand=0, at=""):
    return server.state(study_of(server))["notes"][hand][at]["moment"]


def link_to(server, hand, view):
    made = server.post(f"{study_of(server)}/links", {"moment": moment(server, hand), "view": view})
    return urlsplit(made.data["address"]).path


def test_a_seats_link_is_the_same_whatever_the_hidden_cards_are(serve, tmp_path):
    hidden = secrets.unseen(BEGUN, "Bob", 4)
    one = secrets.gossip(BEGUN, "Bob", hidden)
    # Dee revokes in the second of these.
    other = secrets.exchanged(one, {"QH": "QD", "QD": "QH", "AD": "AC", "AC": "AD"})
    server, pages = serve(tmp_path), []
    for text in (one, other):
        (tmp_path / "a.tgn").write_text(text + OTHER_HAND)
        pages.append([server.get(link_to(server, 0, view)).text for view in (BOB, None)])
    (bobs, whole), (bobs_again, other_whole) = pages
    assert bobs == bobs_again and whole != other_whole
    assert "KS QS 9S" in bobs and not {*secrets.CARD.findall(bobs)} & {*hidden}
    assert "other hand" not in bobs + whole and server.desk.rpartition("/")[2] not in bobs + whole


def test_a_link_outlasts_a_restart_and_never_becomes_another_hand(serve, tmp_path):
    (path := tmp_path / "a.tgn").write_text(SAMPLE + OTHER_HAND)
    server = serve(tmp_path)
    links = [link_to(server, hand, None) for hand in (0, 1)]
    shown = [server.get(link).text for link in links]
    assert "left bower" in shown[0] and "other hand" in shown[1] and link_to(server, 0, None) == links[0]
    server.kill()
    path.write_text(SAMPLE.partition("Hand 1")[0] + OTHER_HAND.replace("Hand 2", "Hand 1"))
    server = serve(tmp_path)
    assert [server.get(link).text for link in links] == shown


def test_requests_of_the_wrong_shape_change_nothing(serve, tmp_path):
    (path := tmp_path / "a.tgn").write_text(SAMPLE)
    server = serve(tmp_path)
    study, card = study_of(server), moment(server, at="0")
    good = {"id": "a", "do": "annotate", "moment": card, "part": "comment", "seen": "", "text": "Mine."}
    wrong = [{"id": None}, {"do": []}, {"do": "x"}, {"part": []}, {"text": 3}, {"moment": 1}, {"do": "undo"}]
    wrong += [{"moment": card | {"at": ["0"]}}, {"do": "add-variation", "words": ["Zz"]}, {"do": "enter"}]
    assert {server.post(f"{study}/changes", good | odd).status for odd in wrong} == {400}
    assert server.post(f"{study}/changes", good | {"text": "x" * 10_001}).status == 422
    assert server.post(f"{study}/changes", good | {"moment": card | {"trail": "other"}}).status == 409
    assert server.post(f"{study}/thoughts", {"kind": [], "moment": card}).status == 400
    for view in ({}, {"view": 4}, {"view": "Bob"}, {"view": True}):
        assert server.post(f"{study}/links", {"moment": card} | view).status == 400
    assert path.read_text() == SAMPLE

    # A request that is sent again, after somebody has changed what it did, does not act again.
    for request in (good, good | {"id": "b", "seen": "Mine.", "text": ""}, good):
        assert server.post(f"{study}/changes", request).status == 200
    assert path.read_text() == SAMPLE
