"""What Windows has in place of a keeper: a job object, which holds a process and all that this starts."""

import ctypes
import subprocess
import sys
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p

assert sys.platform == "win32"

_EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
_KILL_ON_CLOSE, _NO_CRASH_DIALOG = 0x2000, 0x400

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = c_void_p


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_uint64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
        ("input_and_output", c_uint64 * 6),
        ("memory", c_size_t * 4),
    )


class Job:
    """Its processes end when it is closed, as it is when this process ends in any way."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._handle = c_void_p(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG)
        if not (
            _kernel.SetInformationJobObject(
                self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            and _kernel.AssignProcessToJobObject(self._handle, c_void_p(process._handle))  # type: ignore[attr-defined]
        ):
            error = ctypes.WinError(ctypes.get_last_error())
            self.close()
            raise error

    def close(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)  # closing alone would give them the status 0
        _kernel.CloseHandle(self._handle)
