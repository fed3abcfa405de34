import socket

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A mistyped link is taken for a short one, and must not be fetched."""
    look_up = socket.getaddrinfo

    def guarded(host, *args, **options):
        if host not in (None, "127.0.0.1", "localhost"):
            pytest.fail(f"the test asked for {host}")
        return look_up(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
