"""Where the `fireteam` command starts."""

import errno
import io
import os
import sys

_BAD_INPUT, _INTERRUPTED = 2, 130  # exit statuses


def main() -> None:
    out = sys.stdout
    if out is None:
        _refuse_output("it is closed")
    if isinstance(out, io.TextIOWrapper) and (out.errors == "strict" or out.encoding != "utf-8"):
        out.reconfigure(errors="backslashreplace")  # a name may have a letter that its code page lacks
    try:
        from fireteam.cli import main as command

        try:
            command.main()
        finally:
            out.flush()  # here, since Python's own flush at exit can only print a traceback
    except KeyboardInterrupt:  # even while the command line itself is still loading
        sys.exit(_INTERRUPTED)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not (error.winerror or error.filename):
            error = OSError(errno.EPIPE, os.strerror(errno.EPIPE))  # which is what Windows means by it
        # Files are written by `write_file`, which has errors of its own.
        if error.filename or error.errno not in (errno.ENOSPC, errno.EPIPE, errno.EBADF):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # for what is still in the buffer
        _refuse_output(str(error.strerror))


def _refuse_output(reason: str) -> None:
    print(f"error: cannot write to standard output ({reason}). Send it somewhere else", file=sys.stderr)
    sys.exit(_BAD_INPUT)


if __name__ == "__main__":
    main()
