import pytest

from tests.events.nights import toml
from tests.web.serving import Server
from tricklog.events.changes.seating import DrawNext
from tricklog.events.changes.writer import make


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
    make(DrawNext(), str(folder))
    return folder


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

    server.visit, server.trouble, server.expects_failures = visit, trouble, False
    yield server
    for context in contexts:
        context.close()
    if server.expects_failures:
        trouble = [told for told in trouble if "Failed to load resource" not in str(told)]
    assert trouble == []
