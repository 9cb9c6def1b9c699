"""Runs Python in a process of its own, on one core, under a cap on memory and CPU time."""

import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
HAS_CAPS = sys.platform == "linux"
MAX_GIGABYTES = 4
MAX_SECONDS = 300
_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Outcome(NamedTuple):
    status: int  # Negative: the signal that ended it.
    seconds: float  # CPU time.
    megabytes: float  # The peak, which is never less than that of the calling process.
    output: str
    messages: str

    def checked(self) -> "Outcome":
        if self.status:
            raise RuntimeError(f"A process ended with status {self.status}:\n{self.messages}")
        return self


def python(*arguments: object, folder: Path = ROOT, gigabytes: float = MAX_GIGABYTES) -> Outcome:
    command = [sys.executable, *map(str, arguments)]
    with TemporaryFile("w+", encoding="utf-8") as output, TemporaryFile("w+") as messages:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=messages,
            cwd=folder,
            env=os.environ | _ONE_CORE,
            preexec_fn=partial(_set_caps, gigabytes) if HAS_CAPS else None,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        seconds = usage.ru_utime + usage.ru_stime
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Outcome(process.returncode, seconds, megabytes, output.read(), messages.read())


def relspacy(*arguments: object, gigabytes: float = MAX_GIGABYTES) -> Outcome:
    return python("-m", "relspacy", *arguments, gigabytes=gigabytes)


def _set_caps(gigabytes: float) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (int(gigabytes * 2**30),) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS,) * 2)
