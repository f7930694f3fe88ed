import re
import runpy

import pytest
import typer.main
from helpers import ROOT

import citesql
from citesql.cli.commands import app

MANUAL = "".join(page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
OPTIONS = set(re.findall(r"--[\w-]+", MANUAL))


def commands(group, words):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{words} {name}")
        else:
            yield f"{words} {name}", command


COMMANDS = dict(commands(typer.main.get_command(app), "citesql"))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_in_the_manual(name):
    assert name in MANUAL
    assert f"Example: {name}" in COMMANDS[name].help
    options = [option.opts[0] for option in COMMANDS[name].params if option.opts[0][0] == "-"]
    assert [option for option in options if option not in OPTIONS] == []


def test_every_python_function_is_in_the_manual():
    named = set(re.findall(r"citesql\.(\w+)", MANUAL))
    assert [name for name in citesql.__all__ if name not in named] == []


def test_the_reference_is_current():
    writer = runpy.run_path(str(ROOT / "docs/write_reference.py"))
    assert writer["PAGE"].read_text("utf-8") == writer["page"](), "run `make docs`"
