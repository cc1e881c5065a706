"""What a sandbox has to know of a language's runtime, such as the JVM, to judge a run fairly."""

import math
import re
from dataclasses import dataclass

# As in ${MEMORY_MIB} or ${MEMORY_MIB*0.1}.
SIZE = re.compile(r"\$\{(MEMORY_MIB|STACK_KIB)(?:\*(\d+(?:\.\d+)?))?\}")
# The JVM takes no more.
MAX_STACK_KIB = 1 << 20


@dataclass(frozen=True)
class Runtime:
    """Its fields are keys of a language's file. See docs/languages.md."""

    memory_arguments: tuple[str, ...] = ()
    spare_memory_mib: int = 0
    spare_memory_percent: int = 0
    out_of_memory_messages: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()

    def arguments_for(self, limit_kib: int) -> list[str]:
        sizes = {"MEMORY_MIB": limit_kib >> 10, "STACK_KIB": min(limit_kib, MAX_STACK_KIB)}

        def size(match: re.Match[str]) -> str:
            return str(math.ceil(sizes[match[1]] * float(match[2] or 1)))

        return [SIZE.sub(size, each) for each in self.memory_arguments]

    def room_kib(self, limit_kib: int) -> int:
        """The most that the process may hold, with its garbage and its compilers' work."""
        return limit_kib * (100 + self.spare_memory_percent) // 100 + (self.spare_memory_mib << 10)

    def counted_kib(self, peak_kib: int, limit_kib: int) -> int:
        """The peak as it counts: within the spare room, it is taken for the limit."""
        return peak_kib if peak_kib > self.room_kib(limit_kib) else min(peak_kib, limit_kib)

    def says_out_of_memory(self, stderr: str) -> bool:
        return any(message in stderr for message in self.out_of_memory_messages)
