"""Private namespaces, and a read-only root that holds only what a run may see."""

import os

from . import kernel

NEW_MOUNTS = 0x0002_0000
NEW_HOSTNAME = 0x0400_0000
NEW_IPC = 0x0800_0000
NEW_USERS = 0x1000_0000
NEW_PIDS = 0x2000_0000
NEW_NETWORK = 0x4000_0000

MS_RDONLY = 1
MS_NOSUID = 2
MS_NODEV = 4
MS_NOEXEC = 8
MS_REMOUNT = 32
MS_BIND = 1 << 12
MS_REC = 1 << 14
MS_PRIVATE = 1 << 18
MNT_DETACH = 2

STANDARD_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
}


def unshare() -> None:
    """Enters new namespaces. The caller's next child is the first process of the PID namespace."""
    uid, gid = os.geteuid(), os.getegid()
    flags = NEW_MOUNTS | NEW_HOSTNAME | NEW_IPC | NEW_PIDS | NEW_NETWORK
    kernel.call("unshare", flags if uid == 0 else flags | NEW_USERS)
    if uid != 0:
        maps = {"setgroups": "deny", "uid_map": f"{uid} {uid} 1", "gid_map": f"{gid} {gid} 1"}
        for name, text in maps.items():
            with open(f"/proc/self/{name}", "w") as file:
                file.write(text)


def enter_new_root(
    root: str, readable: list[str], writable: list[str], hidden: list[str], pivot_root_call: int
) -> None:
    """Builds a root that holds only these paths, and moves into it.

    Every path keeps the name that it has outside, so interpreters find their own files.
    """
    mount("none", "/", "", MS_REC | MS_PRIVATE)
    mount_empty(root)
    links = dict(STANDARD_LINKS)
    shown = {resolve(path, links) for path in readable + writable}
    for link, target in links.items():
        os.makedirs(os.path.dirname(root + link), exist_ok=True)
        os.symlink(target, root + link)
    # Parents sort first, so a shown tree may hold a hidden one, and that a shown one again.
    for path in sorted({*shown, *hidden}):
        if path in shown:
            bind(path, root + path)
        elif any(path.startswith(tree + "/") for tree in shown) and os.path.isdir(root + path):
            mount_empty(root + path)
    mount_proc(root + "/proc")
    make_read_only(root, keep={root + path for path in writable if os.path.isdir(path)})
    os.chdir(root)
    kernel.call("syscall", pivot_root_call, b".", b".")
    kernel.call("umount2", b".", MNT_DETACH)
    os.chdir("/")


def resolve(path: str, links: dict[str, str]) -> str:
    """Like realpath, but notes each link on the way, so that it can be made again."""
    real = "/"
    for part in path.split("/"):
        real = os.path.normpath(os.path.join(real, part))
        if os.path.islink(real):
            links[real] = os.readlink(real)
            real = resolve(os.path.join(os.path.dirname(real), links[real]), links)
    return real


def mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    kernel.call(
        "mount", os.fsencode(source), os.fsencode(target), kind.encode(), flags, options.encode()
    )


def mount_empty(target: str) -> None:
    mount("tmpfs", target, "tmpfs", MS_NOSUID, "mode=755,size=1m")


def mount_proc(target: str) -> None:
    """Mounts /proc, which /dev/stdin needs.

    It is read-only, as writing to /proc/self/clear_refs would reset peak memory.
    """
    os.mkdir(target)
    flags = MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC
    try:
        mount("proc", target, "proc", flags, "hidepid=2,subset=pid")
    except OSError:  # Before Linux 5.8, the kernel's own entries cannot be left out.
        mount("proc", target, "proc", flags, "hidepid=2")


def bind(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
    elif not os.path.exists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.close(os.open(target, os.O_CREAT | os.O_WRONLY))
    mount(source, target, "", MS_BIND | MS_REC)


def make_read_only(root: str, keep: set[str]) -> None:
    """Remounts every mount under `root` as read-only, except for those in `keep`.

    Each is done on its own, since remounting a bind mount does not reach its children.
    """
    with open("/proc/self/mountinfo", "rb") as table:
        escaped = {line.split()[4] for line in table}
    for name in escaped:
        point = os.fsdecode(name.decode("unicode_escape").encode("latin-1"))
        if (point + "/").startswith(root + "/") and point not in keep and os.path.exists(point):
            # A user namespace may add restrictions, but must repeat those that it was given.
            inherited = os.statvfs(point).f_flag & (MS_NODEV | MS_NOEXEC)
            mount("none", point, "", MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | inherited)
