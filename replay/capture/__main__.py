"""Capture and verify with the toolkit alone. `a22` does the same, and more."""

import argparse
import sys

from replay import ReplayError
from replay.capture import Program, record, verify

_EXIT_CODES = {"ok": 0, "diverged": 1, "failed": 1, "unreadable": 2, "incomplete": 3}


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m replay.capture", description=__doc__)
    parser.add_argument("command", choices=["record", "verify"])
    parser.add_argument("program", help="a script or a module's name; its arguments follow --")
    parser.add_argument("file", help="the recording")
    parser.add_argument("--python", metavar="EXE", help="the game's own Python")
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    program = Program(options.program, options.python, words[split + 1 :] or None)
    try:
        if options.command == "record":
            result = record(program, options.file)
            print(f"{result.path}: {result.frames} frames; the game {result.ending}")
            return int(result.ending.outcome != "quit" or bool(result.ending.cause))
        verdict = verify(options.file, program)
    except ReplayError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    said = ascii(verdict.message)[1:-1] or verdict.status
    print(said if verdict.status == "unreadable" else f"{options.file}: {said}")
    return _EXIT_CODES[verdict.status]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
