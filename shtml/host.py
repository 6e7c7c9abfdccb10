"""Where we run. In a browser there is no thread, signal or compiled library."""

import sys

IN_BROWSER = sys.platform == "emscripten"


# Python frees a chain of objects by recursion. In a browser, about 2,700 links overflow the stack.
LONGEST_CHAIN = 1200
