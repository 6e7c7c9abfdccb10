import json

import pytest

from shtml import deep_recursion
from shtml.shell.workbench.bench import Workbench


class Shell:
    """It speaks to a Workbench in JSON, as the browser does."""

    def __init__(self):
        self.events = []
        self._bench = Workbench(lambda event: self.events.append(json.loads(event)))

    def ask(self, *request):
        self.events.clear()
        answer = self._bench(json.dumps(request))
        return deep_recursion(json.loads)(answer)

    def call(self, *request):
        answer = self.ask(*request)
        assert "error" not in answer
        return answer["value"]

    def run(self, code, suffix="py"):
        """The views of an input, as a forest."""
        self.call("run", code, suffix, 80)
        return [self.tree(event["view"]) for event in self.events if "view" in event]

    def tree(self, view):
        return view if isinstance(view, str) else tuple(map(self.tree, view))


@pytest.fixture
def shell():
    shell = Shell()
    shell.call("open", {"url": "http://shtml.test/"})
    return shell
