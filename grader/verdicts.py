"""The verdicts, and the causes that can lead to one."""

from enum import StrEnum


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    CE = "CE"
    # The judge's or the problem's fault. It never counts against a user.
    JE = "JE"

    @property
    def label(self) -> str:
        return LABELS[self]


LABELS = {
    Verdict.AC: "Accepted",
    Verdict.WA: "Wrong answer",
    Verdict.TLE: "Time limit exceeded",
    Verdict.MLE: "Memory limit exceeded",
    Verdict.OLE: "Output limit exceeded",
    Verdict.RTE: "Runtime error",
    Verdict.CE: "Compile error",
    Verdict.JE: "Judge error",
}


class Cause(StrEnum):
    """Why a run got its verdict, such as which of the two time limits it passed."""

    NONE = ""
    CPU_TIME = "cpu_time"
    WALL_TIME = "wall_time"
    PEAK_MEMORY = "peak_memory"
    ALLOCATION = "allocation"
    OUTPUT = "output"
    EXCEPTION = "exception"
    EXIT_STATUS = "exit_status"
    SIGNAL = "signal"
    THREADS = "threads"
    FOLDER = "folder"
    UNFLUSHED = "unflushed"
