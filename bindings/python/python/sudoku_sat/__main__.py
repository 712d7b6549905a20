"""The `sudoku-sat` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command on this process's arguments."""
    # Python's own handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["sudoku-sat", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
