"""Where we run. In a browser there is no thread, signal or compiled library."""

import sys

IN_BROWSER = sys.platform == "emscripten"
