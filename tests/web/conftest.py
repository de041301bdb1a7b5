import pytest

from tests.events.nights import toml
from tests.web.serving import Server
from tricklog.events.draws.seating import draw_next


@pytest.fixture
def serve():
    """Start servers, none of which may print a traceback or a key."""
    started = []

    def serve(*arguments, **named):
        started.append(Server(*arguments, **named))
        return started[-1]

    yield serve
    for server in started:
        said = server.kill()
        assert "Traceback" not in said and server.desk not in said, said


@pytest.fixture
def night(tmp_path):
    """Eight made-up players, with round 1 drawn. A game is two hands."""
    folder = tmp_path / "night"
    folder.mkdir()
    (folder / "event.toml").write_text(toml(8, rules="hands=2, target=off", movement="progressive"))
    draw_next(str(folder))
    return folder
