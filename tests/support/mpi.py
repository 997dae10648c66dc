"""Starts endlore-mpi as `./dev mpi` does."""
import os
import pathlib
import unittest

from support.product import ENDLORE

PROGRAM = pathlib.Path(ENDLORE).with_name("endlore-mpi")

needs_mpi = unittest.skipUnless(PROGRAM.exists() or os.environ.get("CI"), "endlore-mpi is not built")


def mpirun(ranks, *arguments):
    options = f"--allow-run-as-root --oversubscribe --bind-to none --quiet -n {ranks} -H localhost:{ranks}"
    loopback = "--mca btl self,tcp --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo"
    return ["mpirun", *options.split(), *loopback.split(), str(PROGRAM), *map(str, arguments)]


def ranks_of(launcher):
    """The numbers of its processes."""
    found = []
    for status in pathlib.Path("/proc").glob("[0-9]*/status"):
        try:
            if f"\nPPid:\t{launcher.pid}\n" in status.read_text():
                found.append(int(status.parent.name))
        except OSError:
            continue
    return sorted(found)
