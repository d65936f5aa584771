"""Where the `fireteam` command starts."""

import sys


def main() -> None:
    try:
        from fireteam.cli import main as command

        command.main()
    except KeyboardInterrupt:  # even while the command line itself is still loading
        sys.exit(130)


if __name__ == "__main__":
    main()
