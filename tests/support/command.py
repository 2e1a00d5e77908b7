"""Runs `a22` in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from a22.main import run


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def a22(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = run([str(argument) for argument in arguments])
    return Result(code, out.getvalue(), err.getvalue())
