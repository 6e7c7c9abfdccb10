"""Files, which hold text in UTF-8."""

import os

from shtml.interpreter import ports
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.ports import FileOutput, InputPort, Port, file_error
from shtml.interpreter.primitive import primitive
from shtml.interpreter.values import String


@primitive("open-input-file", has_effect=True)
def open_input_file(path: String) -> InputPort:
    """A port that reads a file."""
    return ports.open_input_file("open-input-file", path.text)


@primitive("open-output-file", has_effect=True)
def open_output_file(path: String) -> FileOutput:
    """A port that writes a file. Whatever the file held is lost."""
    return FileOutput("open-output-file", path.text)


@primitive("open-file", has_effect=True)
def open_file(path: String, mode: String) -> Port:
    """A port on a file. The mode is "r" to read, "w" to write, or "a" to add to its end."""
    match mode.text:
        case "r":
            return ports.open_input_file("open-file", path.text)
        case "w":
            return FileOutput("open-file", path.text)
        case "a":
            return FileOutput("open-file", path.text, "a")
    raise wrong_type("open-file", 'the mode "r", "w" or "a"', mode)


@primitive("file-exists?", has_effect=True)
def file_exists(path: String) -> bool:
    """Is there a file or a folder of this name?"""
    return os.path.exists(path.text)


@primitive("delete-file", has_effect=True)
def delete_file(path: String) -> None:
    """Remove a file."""
    try:
        os.remove(path.text)
    except (OSError, ValueError) as error:
        raise file_error("delete-file", path.text, error) from None
