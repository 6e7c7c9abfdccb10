"""The textbook walkers in Scheme, from walkers.scm."""

import sys
from pathlib import Path

from shtml.language import SCHEME

__all__ = ["crawl", "depth", "extract_urls", "hrefs", "rename", "size"]  # noqa: F822

_file, _module = Path(__file__).with_name("walkers.scm"), sys.modules[__name__]
vars(_module).update(SCHEME.vocabulary(_module))
_code = SCHEME.parse(_file.read_text(encoding="utf-8"), str(_file), _module)
exec(compile(_code, _file, "exec"), vars(_module))
