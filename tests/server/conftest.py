import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn


@contextmanager
def running(app):
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        port = listener.getsockname()[1]
        thread.start()
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def start():
    """Runs an app on a free loopback port, and gives its address."""
    with ExitStack() as servers:
        yield lambda app: servers.enter_context(running(app))
