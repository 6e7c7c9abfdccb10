"""A learner at a terminal: lessons, the reference, the chosen language, and the next step."""

import shutil
from pathlib import Path

import pytest

from shtml.labs.check.progress import LastCheck, note_progress
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.course import COURSE, PARTS
from shtml.labs.format.notation import slips
from shtml.labs.format.starters import starter_file
from shtml.shell.sheets.text import sheet_as_text
from tests.support.data import PROJECT, call_command, command

LESSON = """\
<!-- shtml sheet 1 -->
<!-- one language at a time -->
# Titles

```url page
http://shtml.test/links.html
```

This is a {Python: tuple; Scheme: list}.

```python
>>> kind = tag(doc) + "!"
>>> print("noise")
noise
>>> nope
NameError: ...
```

```scheme
> (define kind (text (css-one "a" doc)))
> (car 5)
Error: car: ...
```
"""


def own_lab(lesson=LESSON):
    """Copy the example lab, which has no Hy, and save a lesson as an editor on Windows may."""
    shutil.copytree(PROJECT / "examples" / "leaves", "leaves")
    Path("leaves/lesson.md").write_text(lesson, encoding="utf-8-sig", newline="\r\n")


def lab(*arguments, **options):
    return call_command("lab", *arguments, **options)


@pytest.mark.slow
def test_a_piped_lesson_is_a_sheet_in_one_language_from_a_folder_or_a_packed_lab():
    own_lab()
    assert lab("pack", "leaves").returncode == 0
    sheet = lab("lesson", "leaves", "--scheme").stdout
    assert sheet == lab("lesson", "leaves.lab").stdout
    assert sheet.startswith("<!-- shtml sheet 1 -->\n# Titles\n")
    assert "This is a list." in sheet
    assert "python" not in sheet
    Path("a.md").write_text(sheet, encoding="utf-8")
    assert command("run", "a.md").returncode == 0
    assert "shtml lab lesson leaves.lab" in lab("start", "leaves.lab").stdout


def test_the_prompt_has_the_lessons_page_and_definitions_and_none_of_its_output():
    own_lab()
    done = lab("lesson", "leaves", "--python", "--repl", given="kind\nlen(css('a', doc))\n")
    assert (done.stdout, done.stderr, done.returncode) == ("'*TOP*!'\n2\n", "", 0)


def test_a_lesson_that_cannot_be_shown_says_why():
    own_lab()
    assert "add --python, --hy or --scheme" in lab("lesson", "leaves").stderr
    assert "has no Hy version" in lab("lesson", "leaves", "--hy").stderr
    assert "has no lesson" in lab("lesson", PROJECT / "tests" / "stored" / "leaves").stderr


def test_on_a_screen_the_prose_is_wrapped_and_the_code_is_not():
    code = "(list " + "'a " * 30 + ")"
    text = sheet_as_text(f"{LESSON}\n{'word ' * 30}\n\n```scheme\n{code}\n```\n", 60, False)
    assert text.startswith("Titles\n══════\n\nHere, doc is the page http://shtml.test/links.html")
    assert [line for line in text.split("\n") if len(line) > 60] == [code]
    assert "```" not in text


@pytest.mark.parametrize("form", ["{}", "# {}", "- {}", "> {}", "|a|\n|-|\n|{}|", "```\n{}\n```"])
def test_on_a_screen_a_users_text_stays_text(form):
    text = sheet_as_text(form.format("a <i> [red]b :smile: \x1b[2J"), 80, False)
    assert "a <i> [red]b :smile: \\u001b[2J" in text


def test_a_line_does_not_break_inside_a_piece_of_code():
    assert sheet_as_text("Try this: `(+ 1 2)`", 14, False) == "Try this:\n`(+ 1 2)`"


def test_the_language_is_asked_for_once():
    assert "Wrote lab_pairs.hy" in lab("start", "pairs").stdout
    assert lab("reference").returncode == 2
    page = lab("reference", "--scheme").stdout
    assert page == lab("reference").stdout
    assert "Scheme" in page
    assert "Wrote lab_links.scm" in lab("start", "links").stdout
    assert lab("solution", "queue").stdout == find_lab("queue").solution("scm")
    assert lab("solution", "pairs").stdout == find_lab("pairs").solution("hy")


def test_hints_are_in_the_students_language_before_any_check():
    own_lab()
    with open("leaves/lab.py", "a") as file:
        file.write('\nHINTS = ["Try is_null."]\n')
    lab("start", "leaves", "--scheme")
    assert "Try null?." in lab("hint", "leaves", "9").stdout
    assert "Try is_null." in lab("hint", "leaves", "9", "--python").stdout


def test_the_list_has_the_parts_and_the_next_step():
    def next_step():
        return lab("list").stdout.splitlines()[-1]

    assert set(PARTS) < set(lab("list").stdout.splitlines())
    assert next_step().startswith(f"Begin with:  shtml lab lesson {COURSE[0]} --python")
    lab("start", "1", "--scheme")
    assert next_step() == f"Go on with:  shtml lab check {find_lab('1').filename('scm')}"
    for name in ("pairs", "links", "pairs"):
        note_progress(name, [], LastCheck("scm", {}))
    assert next_step() == "Go on with:  shtml lab lesson map-filter-fold"
    for name in COURSE:
        note_progress(name, [], LastCheck("scm", {}))
    assert next_step() == "You have passed every lab."


def test_a_sheet_for_one_language_at_a_time_is_run_in_one():
    Path("a.md").write_text(LESSON, encoding="utf-8-sig", newline="\r\n")
    refused = command("run", "a.md")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "add --python or --scheme" in refused.stderr
    assert "no code in Hy" in command("run", "a.md", "--hy").stderr
    done = command("run", "a.md", "--python")
    assert (done.returncode, done.stdout) == (0, "noise\n")
    assert done.stderr.startswith("NameError")


@pytest.mark.parametrize("shown", ["...", "5", "TypeError: ..."])
def test_an_error_other_than_the_one_shown_fails(shown):
    Path("a.md").write_text(LESSON.replace("NameError: ...", shown), encoding="utf-8")
    assert command("run", "a.md", "--python").returncode == 1


@pytest.mark.parametrize(
    "written",
    [
        "{Pyhton: a; Scheme: b}",
        "{Python: a; Sheme: b}",
        "{Python: a, Scheme: b}",
        "{Python: a; Hy: b; Python: c}",
        "{python: a}",
        "{Python:a}",
        "{ Hy: a}",
        "{Python: a\n\nb",
        "**In Python**: a",
        "**In Sheme:** a",
        "a **In Hy:** b",
        "```pyhton\n1\n```\n",
    ],
)
def test_a_slip_in_the_notation_is_found(written):
    assert len(list(slips(written))) == 1


@pytest.mark.parametrize(
    "written",
    [
        "{Python, Hy: `{a: 1}`; Scheme: a list; or so}",
        "{name: 1, schema: 2} and `{python: 3}`",
        "**In Hy and Scheme:** a",
        "**In short:** a",
        "```text\n{Pyhton: a}\n```\n",
    ],
)
def test_other_text_is_no_slip(written):
    assert list(slips(written)) == []


@pytest.mark.parametrize(
    ("lesson", "message"),
    [
        (LESSON.replace("Scheme:", "Sheme:"), 'the lesson has "{Python: tuple; Sheme: list}"'),
        (LESSON.removesuffix("```\n"), "lesson.md, line 19: this block is never closed"),
    ],
    ids=["a mistyped choice", "an open block"],
)
def test_pack_refuses_a_faulty_lesson(lesson, message):
    own_lab(lesson)
    assert message in lab("pack", "leaves").stderr
    assert not Path("leaves.lab").exists()


def test_a_brief_with_a_bom_and_crlf_gives_the_same_starter():
    own_lab()
    brief = "# Leaves\n\n**In Scheme:** A list.\n\n```python\n>>> 1\n1\n```\n\nThe end.\n"
    Path("leaves/brief.md").write_text(brief, encoding="utf-8-sig", newline="\r\n")
    starter = starter_file(find_lab("leaves"), "scm", "leaves")
    assert ";; Leaves\n;;\n;; A list.\n;;\n;; The end.\n" in starter


def test_a_piped_lesson_of_the_course_ends_with_the_next_commands():
    ending = lab("lesson", "first-steps", "--python").stdout.split("\n\n")[-3:]
    assert [paragraph.split("`")[1] for paragraph in ending] == [
        "shtml lab lesson first-steps --repl",
        "shtml lab start first-steps",
        "shtml lab check lab_first_steps.py",
    ]


def test_a_starter_says_truly_how_to_try_its_functions():
    lab("start", "first-steps", "--hy")
    starter = Path("lab_first_steps.hy").read_text(encoding="utf-8")
    assert "in a text editor" in starter
    assert "shtml repl --hy" in starter
    assert '(use "lab_first_steps.hy")' in starter
    assert "Loaded" in command("repl", "--hy", given='(use "lab_first_steps.hy")').stdout


def test_a_hint_spells_its_task_as_the_language_does_and_takes_either_spelling():
    for wanted in ["money-left", "money_left"]:
        assert "for money_left:" in lab("hint", "first-steps", "--python", "--task", wanted).stdout
    assert "for money-left:" in lab("hint", "first-steps", "--hy", "--task", "money_left").stdout
