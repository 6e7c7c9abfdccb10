"""Set-up for the tests and the doctests."""

import builtins
import importlib.util
import ipaddress
import os
import socket
import sys

import hy  # noqa: F401 (lets Python import .hy files)
import pytest
from hypothesis import HealthCheck, settings

from tests.support.sampling import quick_sample, rounds
from tests.support.servers import Server

# Many containers forbid Python to keep bytecode. Then each of the hundreds of processes that the
# tests start would compile the package again, and that takes longer than the tests do.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile(
    "seeded",
    max_examples=rounds(40, 100),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _sandbox(tmp_path, monkeypatch):
    """Each test runs in its own folder, and can connect only to this machine."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delattr(builtins, "_", raising=False)  # An earlier test's last printed result.
    connect = socket.socket.connect

    def loopback_only(self, address):
        if isinstance(address, tuple) and not ipaddress.ip_address(address[0]).is_loopback:
            pytest.fail(f"a test tried to reach {address}")
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", loopback_only)


@pytest.fixture
def serve():
    """serve(routes) starts a server on loopback, for the length of the test."""
    servers = []

    def start(routes, **options):
        servers.append(Server(routes, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only a sample of the slow tests")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = quick_sample(items)


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".hy" and file_path.name.startswith("test_"):
        return HyModule.from_parent(parent, path=file_path)
    return None


class HyModule(pytest.Module):
    def _getobj(self):
        spec = importlib.util.spec_from_file_location(self.path.stem, self.path)
        module = importlib.util.module_from_spec(spec)
        sys.modules[spec.name] = module
        spec.loader.exec_module(module)
        return module

    def funcnamefilter(self, name):
        """Hy turns test-empty? into hyx_test_emptyXquestion_markX."""
        return name.startswith(("test_", "hyx_test_"))
