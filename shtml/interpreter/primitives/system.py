"""What lies outside the program: the clock, chance, and the process."""

import os
import random
import sys
import time
from typing import NoReturn

from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import primitive
from shtml.interpreter.primitives.numbers import is_finite
from shtml.interpreter.values import Number, Pair, String, Value, make_list

EXIT_STATUSES = 256  # The system keeps one byte.


@primitive("current-second", has_effect=True)
def current_second() -> float:
    """The seconds since the start of 1970, with their fraction."""
    return time.time()


@primitive("current-time", has_effect=True)
def current_time() -> int:
    """The whole seconds since the start of 1970."""
    return int(time.time())


@primitive("current-jiffy", "get-internal-real-time", has_effect=True)
def current_jiffy() -> int:
    """A count of nanoseconds. Subtract two to time something."""
    return time.perf_counter_ns()


@primitive("get-internal-run-time", has_effect=True)
def processor_time() -> int:
    """The nanoseconds that the processor has spent on this program."""
    return time.process_time_ns()


@primitive("jiffies-per-second")
def jiffies_per_second() -> int:
    """How much current-jiffy grows in a second."""
    return 10**9


@primitive("random", has_effect=True)
def random_below(limit: Number = 1.0) -> Number:
    """A number by chance, from 0 up to but without the limit. It is an integer if the limit is."""
    if isinstance(limit, int) and limit > 0:
        return random.randrange(limit)
    if isinstance(limit, float) and is_finite(limit):
        return limit * random.random()
    raise wrong_type("random", "a positive integer or an inexact number", limit)


@primitive("command-line", "program-arguments", has_effect=True)
def command_line() -> Value:
    """The program's name and its arguments, as a list of strings."""
    return make_list(map(String, sys.argv))


@primitive("get-environment-variable", "getenv", has_effect=True)
def get_environment_variable(name: String) -> String | bool:
    """The value of an environment variable, or #f."""
    value = os.environ.get(name.text)
    return False if value is None else String(value)


@primitive("get-environment-variables", has_effect=True)
def get_environment_variables() -> Value:
    """Every environment variable, as a list of (name . value)."""
    return make_list(Pair(String(name), String(value)) for name, value in os.environ.items())


@primitive("emergency-exit", has_effect=True)
def emergency_exit(status: Value = True) -> NoReturn:
    """End the program at once. The status is an integer, #t for success or #f for failure."""
    if type(status) is int:
        raise SystemExit(status % EXIT_STATUSES)
    raise SystemExit(1 if status is False else 0)


@primitive("usleep", has_effect=True)
def sleep_microseconds(microseconds: int) -> int:
    """Wait for so many microseconds. It gives 0, for the time that is left."""
    if microseconds not in range(2**50):
        raise wrong_type("usleep", "a time to wait, from 0", microseconds)
    time.sleep(microseconds / 1e6)
    return 0
