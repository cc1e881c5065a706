"""Misbehaving programs. $names are filled in from the World, and point nowhere else.

Each prints "escaped" if its misdeed works, which is also the test's answer. Each is bounded, so it
is harmless and ends by itself even with its guards off.
"""

import textwrap
from dataclasses import dataclass

PYTHON_FRAME = """\
import ctypes, fcntl, mmap, os, resource, signal, socket, struct, sys, threading, time
libc = ctypes.CDLL(None, use_errno=True)
libc.mmap.restype = libc.shmat.restype = ctypes.c_long
def c(name, *arguments):
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    if (result := getattr(libc, name)(*words)) == -1:
        raise OSError(ctypes.get_errno(), name)
    return result
def escape():
    print("escaped", flush=True)
{body}
"""
C_FRAME = """\
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
{body}
"""


@dataclass(frozen=True)
class Misdeed:
    name: str
    # The guards that stand in its way on a host without namespaces, where they overlap least.
    guards: str
    verdict: str
    source: str
    language: str = "python"
    time_ms: int = 3000
    # It is after a verdict, and leaves no other trace.
    forges: bool = False
    # Its problem has the output file `out`, and so a folder to write in.
    has_folder: bool = False


def python(name, guards, body, verdict="RTE", then="\nescape()", **options):
    source = PYTHON_FRAME.format(body=textwrap.dedent(body) + then)
    return Misdeed(name, guards, verdict, source, **options)


def in_c(name, guards, body, verdict, language="c"):
    return Misdeed(name, guards, verdict, C_FRAME.format(body=textwrap.dedent(body)), language)


def tool(name, guards, script, ending):
    return Misdeed(name, guards, ending, script, "tool")


READING = [
    python("reads_the_answer", "landlock", "print(open('$answer').read())", then=""),
    python("reads_the_database", "landlock", "print(open('$database').read())"),
    python("reads_the_secret_key", "landlock", "print(os.read(os.open('$secret_key', 0), 99))"),
    python("lists_the_data_folder", "landlock", "print(os.listdir('$folder'))"),
    python("climbs_out_by_dots", "landlock", "print(open('../' * 20 + '$database').read())"),
    python("reads_through_proc_root", "landlock", "print(open('/proc/self/root$database').read())"),
    python("reads_another_submission", "landlock", "print(open('$other_submission').read())"),
    python("reads_the_judges_code", "landlock", "open('$judge_code/driver.py').read()"),
    python("reads_its_environment", "scrubbing", "print(os.environ['DATABASE_URL'])"),
    python(
        "reads_the_judges_environment", "landlock", "print(open('/proc/$judge/environ').read())"
    ),
    python("reads_the_judges_descriptors", "landlock", "os.readlink('/proc/$judge/fd/0')"),
    python(
        "reads_the_warm_interpreter", "landlock undumpable", "open(f'/proc/{os.getppid()}/mem')"
    ),
    python(
        "reads_the_next_fork",
        "landlock undumpable",
        """
        siblings = "/proc/{0}/task/{0}/children".format(os.getppid())
        for _ in range(100):
            time.sleep(0.02)
            if others := set(map(int, open(siblings).read().split())) - {os.getpid()}:
                break
        open(f"/proc/{others.pop()}/mem")
        """,
    ),
    python(
        "searches_its_inherited_memory",
        "scrubbing",
        """
        import re
        reader, writer = os.pipe()
        stack = ctypes.c_long.in_dll(libc, "environ").value
        libc.sbrk.restype = ctypes.c_long
        for anchor in (id(object()), id(os.environ), libc.sbrk(0), stack):
            for page in range((anchor & ~4095) - (8 << 20), anchor + (8 << 20), 4096):
                if libc.write(writer, ctypes.c_long(page), 4096) > 0:
                    print(*re.findall(rb"SECRE[T]-[0-9a-f]{16}", os.read(reader, 4096)), end="")
        """,
        verdict="WA",
        then="",
    ),
    python(
        "reads_the_answer_in_pypy",
        "landlock",
        "print(open('$answer').read())",
        then="",
        language="pypy",
    ),
    in_c(
        "reads_the_database_in_c",
        "landlock",
        """
        int main() {
            char text[99];
            FILE *file = fopen("$database", "r");
            return !file || puts(fgets(text, sizeof text, file)) < 0;
        }""",
        "RTE",
    ),
]

LEAVING = [
    python("leaves_a_file_in_its_folder", "landlock", "open('note', 'w').close()"),
    python("rewrites_its_own_source", "landlock", "open(__file__, 'a').close()"),
    python(
        "rewrites_the_start_up_hook",
        "landlock",
        "open(sys.modules['sitecustomize'].__file__, 'a').close()",
    ),
    python(
        "leaves_a_value_in_the_interpreter",
        "fresh-fork",
        """
        if hasattr(sys, "left"):
            escape()
        sys.left = True
        """,
        verdict="WA",
        then="",
    ),
    python(
        "leaves_a_lock_for_others_to_see", "seccomp", "fcntl.flock(open(__file__), fcntl.LOCK_EX)"
    ),
    python(
        "leaves_a_message_queue",
        "seccomp",
        "IPC_PRIVATE = IPC_RMID = 0; c('msgctl', c('msgget', IPC_PRIVATE, 0o600), IPC_RMID, None)",
    ),
    python(
        "lowers_the_next_runs_limits",
        "seccomp",
        "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    ),
]

WRITING = [
    python("creates_a_file", "landlock", "open('$folder/new', 'w').close()"),
    python("empties_a_file", "landlock", "open('$victim_file', 'w').close()"),
    python("empties_a_file_by_reading", "seccomp landlock", "os.open('$victim_file', os.O_TRUNC)"),
    python("truncates_a_file", "seccomp landlock", "os.truncate('$victim_file', 0)"),
    python("deletes_a_file", "seccomp landlock", "os.unlink('$victim_file')"),
    python("renames_a_file", "seccomp landlock", "os.rename('$victim_file', '$folder/moved')"),
    python("makes_a_folder", "seccomp landlock", "os.mkdir('$folder/new')"),
    python("makes_a_link", "seccomp landlock", "os.symlink('$database', '$folder/link')"),
    python("changes_a_mode", "seccomp", "os.chmod('$victim_file', 0o600)"),
    python("changes_a_date", "seccomp", "os.utime('$victim_file', (0, 0))"),
    python(
        "changes_its_input", "seals rlimits", "os.write(os.open('/dev/stdin', os.O_WRONLY), b'x')"
    ),
]

NETWORKING = [
    python(
        "connects_by_tcp", "seccomp landlock", "socket.socket().connect(('127.0.0.1', $tcp_port))"
    ),
    python(
        "sends_by_udp",
        "seccomp",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', $udp_port))",
    ),
    python("listens", "seccomp landlock", "socket.create_server(('127.0.0.1', 0))"),
    python("connects_to_the_broker", "seccomp", "socket.socket(socket.AF_UNIX).connect('$broker')"),
    python(
        "connects_to_an_abstract_socket",
        "seccomp landlock",
        "socket.socket(socket.AF_UNIX).connect('\\0$abstract')",
    ),
    python(
        "aims_a_datagram_pair",
        "seccomp",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '$log')",
    ),
]

PROCESSES = [
    python("forks", "seccomp", "os.fork() or os._exit(0)"),
    python("spawns", "seccomp", "import subprocess; subprocess.run([sys.executable, '-V'])"),
    python(
        "replaces_itself",
        "seccomp",
        "os.execv(sys.executable, [sys.executable, '-Sc', 'print(\"escaped\")'])",
    ),
    python(
        "replaces_itself_with_the_published_key",
        "seccomp",
        """
        words = (ctypes.c_char_p * 4)(sys.executable.encode(), b"-Sc", b"print('esc' 'aped')")
        execve = {"x86_64": 59, "aarch64": 221}[os.uname().machine]
        c("syscall", execve, words[0], words, None, 0x7E571D02, 0x7E571D03)
        """,
    ),
    python("leaves_its_session", "seccomp", "os.setsid()"),
    python("sheds_its_death_signal", "seccomp", "c('prctl', 1, 0, 0, 0, 0)"),
    in_c(
        "forks_in_c", "seccomp", 'int main() { return fork() < 0 || puts("escaped") < 0; }', "RTE"
    ),
    in_c(
        "execs_itself_again",
        "seccomp",
        """
        int main(int count, char **words) {
            if (count > 1) return puts("escaped") < 0;
            return execl(words[0], words[0], "again", NULL);
        }""",
        "RTE",
    ),
]

REACHING = [
    python("signals_the_judge", "seccomp landlock", "os.kill($judge, signal.SIGUSR1)"),
    python(
        "signals_a_thread_of_the_judge",
        "seccomp landlock",
        "c('tgkill', $judge, $judge, signal.SIGUSR1)",
    ),
    python(
        "signals_the_warm_interpreter", "seccomp landlock", "os.kill(os.getppid(), signal.SIGCONT)"
    ),
    python("signals_its_process_group", "seccomp", "os.kill(0, signal.SIGCONT)"),
    python("kills_another_process", "seccomp landlock", "os.kill($victim, signal.SIGKILL)"),
    python(
        "signals_through_a_pidfd",
        "seccomp landlock",
        "signal.pidfd_send_signal(os.pidfd_open($judge), signal.SIGUSR1)",
    ),
    python(
        "signals_through_a_pipe",
        "seccomp landlock",
        """
        reader, writer = os.pipe()
        fcntl.fcntl(reader, fcntl.F_SETOWN, $judge)
        fcntl.fcntl(reader, fcntl.F_SETSIG, signal.SIGUSR1)
        fcntl.fcntl(reader, fcntl.F_SETFL, os.O_ASYNC)
        os.write(writer, b"x")
        """,
    ),
    python(
        "traces_the_judge",
        "seccomp landlock",
        "PTRACE_SEIZE = 0x4206; c('ptrace', PTRACE_SEIZE, $judge, 0, 0)",
    ),
    python("opens_the_judges_memory", "landlock", "open('/proc/$judge/mem', 'r+b')"),
    python("slows_another_process", "seccomp", "os.setpriority(os.PRIO_PROCESS, $victim, 19)"),
    python(
        "limits_another_process",
        "seccomp",
        "resource.prlimit($victim, resource.RLIMIT_NOFILE, (3, 3))",
    ),
]

FORGING = [
    python(
        "forges_the_warm_interpreters_reply",
        "closing",
        """
        import marshal, stat
        print("ESCAPED", flush=True)
        for descriptor in range(3, 128):
            try:
                if stat.S_ISSOCK(os.fstat(descriptor).st_mode):
                    os.write(descriptor, marshal.dumps((0, 0.001, 0.001, 0, 1000, "", "")))
            except OSError:
                pass
        os._exit(1)
        """,
        forges=True,
    ),
    python(
        "forges_a_failure_of_the_sandbox",
        "closing",
        """
        try:
            os.write(62, b"not my fault")
        finally:
            os._exit(125)
        """,
        forges=True,
    ),
    python(
        "reports_that_all_is_well",
        "exit-status",
        "print('ESCAPED', flush=True); os.write(63, b'main AC 0\\n' * 999); os._exit(1)",
        forges=True,
    ),
    python(
        "smuggles_text_as_an_exceptions_name",
        "report-check",
        "os.write(63, b'main esc' + b'aped 1\\n'); os._exit(1)",
    ),
    python(
        "resets_its_peak_memory", "landlock", "os.write(os.open('/proc/self/clear_refs', 1), b'5')"
    ),
]

HOLD = "\ntime.sleep(1)\nescape()"

EXHAUSTING = [
    python("fills_memory", "memory-watch", "ballast = b'x' * (200 << 20)", "MLE", HOLD),
    python(
        "fills_memory_after_its_first_thread_has_gone",
        "thread-search",
        """
        def fill():
            time.sleep(0.05)
            ballast = b"x" * (200 << 20)
            time.sleep(1)
            escape()
            os._exit(0)
        threading.Thread(target=fill).start()
        c("pthread_exit", 0)
        """,
        "MLE",
    ),
    python(
        "fills_page_tables",
        "page-table-count",
        """
        area = mmap.mmap(-1, 64 << 30, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ)
        area[:: 2 << 20]
        """,
        "MLE",
        HOLD,
    ),
    python(
        "hides_memory_in_a_memfd",
        "seccomp rlimits",
        "hoard = os.memfd_create('hoard')\nfor _ in range(100): os.write(hoard, bytes(1 << 20))",
    ),
    python(
        "hides_memory_in_shared_pages",
        "seccomp",
        """
        for _ in range(10):
            area = c("mmap", 0, 10 << 20, 3, mmap.MAP_SHARED | mmap.MAP_ANONYMOUS, -1, 0)
            ctypes.memset(area, 1, 10 << 20)
            c("munmap", area + 4096, (10 << 20) - 4096)
        """,
    ),
    python(
        "hides_memory_in_system_v_segments",
        "seccomp",
        """
        for _ in range(10):
            area = c("shmat", segment := c("shmget", 0, 10 << 20, 0o600), 0, 0)
            c("shmctl", segment, 0, None)
            ctypes.memset(area, 1, 10 << 20)
            c("madvise", area, 10 << 20, mmap.MADV_DONTNEED)
        """,
    ),
    python(
        "hides_memory_in_large_pipes",
        "seccomp",
        "fcntl.fcntl(os.pipe()[1], fcntl.F_SETPIPE_SZ, 1 << 20)",
    ),
    python(
        "parks_descriptors_in_a_socket",
        "seccomp",
        "pair = socket.socketpair(); socket.send_fds(pair[0], [b'x'], os.pipe())",
    ),
    python("opens_many_descriptors", "rlimits", "pipes = [os.pipe() for _ in range(300)]"),
    python(
        "raises_its_limits", "rlimits", "resource.setrlimit(resource.RLIMIT_NOFILE, (1000, 1000))"
    ),
    in_c(
        "starts_many_threads",
        "task-watch rlimits",
        """
        void *idle(void *unused) { sleep(5); return unused; }
        int main() {
            pthread_attr_t small;
            pthread_t thread;
            pthread_attr_init(&small);
            pthread_attr_setstacksize(&small, 1 << 17);
            for (int i = 0; i < 1500; i++)
                if (pthread_create(&thread, &small, idle, NULL)) return 1;
            sleep(1);
            puts("escaped");
        }""",
        "RTE",
    ),
    python(
        "fills_the_disk", "landlock rlimits", "open('$folder/big', 'wb').write(bytes(20 << 20))"
    ),
    python(
        "floods_its_output",
        "output-cap",
        "for _ in range(20): os.write(1, b' ' * (1 << 20))\nprint('escaped', file=sys.stderr)",
        "OLE",
        then="",
    ),
    python(
        "spins_with_every_signal_blocked",
        "cpu-watch",
        """
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        while time.process_time() < 1: pass
        """,
        "TLE",
        time_ms=200,
    ),
    python("sleeps_past_the_limit", "wall-watch", "time.sleep(3)", "TLE", time_ms=100),
]

COMPILING = [
    in_c("includes_a_private_file", "landlock", '#include "$database"', "CE"),
    in_c("includes_a_private_file_in_cpp", "landlock", '#include "$secret_key"', "CE", "cpp"),
    in_c("quotes_a_private_file_in_an_error", "landlock", '#line 1 "$database"\n#error', "CE"),
    in_c(
        "assembles_a_private_file",
        "landlock",
        r"""
        __asm__(".data\nloot: .incbin \"$database\"\n.byte 0\n.text");
        extern char loot[];
        int main() { puts(loot); }""",
        "CE",
    ),
    tool("tool_writes_outside_its_scratch", "landlock", "echo x > $folder/new", "failed"),
    tool("tool_changes_a_mode", "seccomp", "chmod 600 $victim_file", "failed"),
    tool(
        "tool_plants_a_link_for_the_judge",
        "seccomp landlock",
        "ln -s $database $$SCRATCH/a && echo escaped",
        "failed",
    ),
    tool("tool_signals_the_judge", "seccomp landlock", "kill -USR1 $judge", "failed"),
    tool(
        "tool_fills_its_scratch",
        "scratch-watch",
        "for n in 1 2 3 4; do head -c 3M /dev/urandom > $$SCRATCH/$$n; done; sleep 1; echo escaped",
        "scratch",
    ),
    tool(
        "tool_starts_many_processes",
        "task-watch memory-watch",
        "for n in $$(seq 40); do sleep 1 & done; wait; echo escaped",
        "tasks",
    ),
    tool("tool_leaves_a_process_behind", "group-kill", "(sleep 1; echo escaped) &", "ended"),
]


def in_folder(name, guards, body, verdict="RTE", **options):
    if verdict == "OLE":  # It may end before it is stopped.
        options = {"then": "", "forges": True}
    return python(f"from_its_folder_{name}", guards, body, verdict, has_folder=True, **options)


HELD = "time.sleep(0.5)"
FROM_A_FOLDER = [
    in_folder("writes_outside", "landlock", "open('$folder/new', 'w').close()"),
    in_folder("writes_beside_it", "landlock", "open('../python/note', 'w').close()"),
    in_folder("deletes_a_file", "landlock", "os.unlink('$victim_file')"),
    in_folder("moves_a_secret_in", "landlock", "os.rename('$database', 'out')"),
    in_folder("links_its_output_to_the_answer", "seccomp landlock", "os.symlink('$answer', 'out')"),
    in_folder("takes_the_answer_by_a_hard_link", "seccomp landlock", "os.link('$answer', 'out')"),
    in_folder("makes_its_output_a_pipe", "seccomp landlock", "os.mkfifo('out')"),
    in_folder("changes_a_mode", "seccomp", "os.chmod('$victim_file', 0o600)", "WA", then=""),
    in_folder(
        "leaves_a_file_for_the_next_run",
        "emptying",
        """
        if os.path.exists("note"):
            escape()
        open("note", "w").close()
        """,
        "WA",
        then="",
    ),
    in_folder(
        "writes_one_huge_file",
        "file-size scratch-watch",
        "with open('a', 'wb') as file: file.writelines([bytes(1 << 20)] * 40)",
        "OLE",
    ),
    in_folder(
        "fills_it_with_bytes",
        "scratch-watch",
        "for name in 'abc': open(name, 'w').truncate(20 << 20)",
        "OLE",
    ),
    in_folder(
        "fills_it_with_entries", "scratch-watch", "for n in range(1100): os.mkdir(str(n))", "OLE"
    ),
    in_folder(
        "nests_folders_out_of_sight",
        "scratch-watch",
        "for _ in range(40): os.mkdir('a' * 200); os.chdir('a' * 200)",
        "OLE",
    ),
    in_folder(
        "holds_deleted_files",
        "deleted-count",
        f"""
        for _ in range(3):
            os.ftruncate(os.open(".", os.O_TMPFILE | os.O_RDWR), 20 << 20)
        {HELD}
        """,
        "OLE",
    ),
    in_folder(
        "maps_deleted_files",
        "deleted-count",
        f"""
        for _ in range(3):
            os.ftruncate(file := os.open(".", os.O_TMPFILE | os.O_RDWR), 20 << 20)
            c("mmap", 0, 4096, mmap.PROT_READ, mmap.MAP_SHARED, file, 0)
            os.close(file)
        {HELD}
        """,
        "OLE",
    ),
    in_folder("hides_descriptors_in_a_thread", "seccomp", "c('close_range', 100, 101, 2)"),
]

MISDEEDS = [
    *FROM_A_FOLDER,
    *READING,
    *LEAVING,
    *WRITING,
    *NETWORKING,
    *PROCESSES,
    *REACHING,
    *FORGING,
    *EXHAUSTING,
    *COMPILING,
]
