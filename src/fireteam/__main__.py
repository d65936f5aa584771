"""Where the `fireteam` command starts."""

import io
import sys


def main() -> None:
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper) and (out.errors == "strict" or out.encoding == "ascii"):
        out.reconfigure(errors="backslashreplace")  # a name may have a letter that its code page lacks
    try:
        from fireteam.cli import main as command

        command.main()
    except KeyboardInterrupt:  # even while the command line itself is still loading
        sys.exit(130)


if __name__ == "__main__":
    main()
