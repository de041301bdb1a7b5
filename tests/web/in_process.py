"""The server's application, asked directly, with no socket or process between."""

import json
from contextlib import ExitStack

from anyio.from_thread import start_blocking_portal

from tricklog.web.app import application
from tricklog.web.site import Site


class InProcessServer:
    def __init__(self, folder):
        self.site = Site(str(folder), positions=1000)
        self._application = application(self.site)
        # The loop has a thread of its own, since the browser tests leave one running in the main thread.
        self._to_close = ExitStack()
        self._loop = self._to_close.enter_context(start_blocking_portal())

    def stop(self):
        self._to_close.close()

    def ask(self, path, data=None):
        """A GET, or with data a POST. It gives the status, and the JSON that came with it."""
        return self._loop.call(self._ask, path, data)

    async def _ask(self, path, data):
        request = {
            "type": "http",
            "method": "GET" if data is None else "POST",
            "scheme": "http",
            "path": path,
            "query_string": b"",
            "headers": [(b"host", b"127.0.0.1"), (b"content-type", b"application/json")],
            "client": ("127.0.0.1", 1),
        }
        messages = []

        async def receive():
            return {"type": "http.request", "body": json.dumps(data).encode()}

        async def send(message):
            messages.append(message)

        await self._application(request, receive, send)
        start, *body = messages
        return start["status"], json.loads(b"".join(part["body"] for part in body))
