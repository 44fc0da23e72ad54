"""What every worker process guarantees, whether it is forked or started afresh."""

import asyncio
import os
import select
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dungeons_tui.content.files import FileError, read_toml
from dungeons_tui.workers import Worker, WorkerError, map_unordered

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
either_way = pytest.mark.parametrize("fork", [False, True])

BUSY_PARENT = """
import sys, time
from dungeons_tui.workers import Worker
worker = Worker(time.sleep, fork={})
worker.call(0)
worker.submit(600)
print(worker.process.pid, flush=True)
sys.stdin.read()
"""


@either_way
def test_it_is_niced_hears_no_ctrl_c_and_holds_nothing_of_the_parents(fork, tmp_path):
    with (
        socket.socket(),
        (tmp_path / "lock").open("w"),
        Worker(abs, niceness=3, fork=fork) as worker,
    ):
        assert worker.call(-1) == 1
        pid = worker.process.pid
        held = [str(one.readlink()).split(":")[0] for one in Path(f"/proc/{pid}/fd").iterdir()]
        assert sorted(held) == [os.devnull, "pipe", "pipe"]
        assert os.getpriority(os.PRIO_PROCESS, pid) == min(19, os.nice(0) + 3)
        assert os.getpgid(pid) != os.getpgid(0)
        os.kill(pid, signal.SIGINT)
        assert worker.call(-2) == 2
    assert not Path(f"/proc/{pid}").exists()


@either_way
def test_a_busy_one_ends_when_its_parent_is_killed(fork):
    command = [sys.executable, "-c", BUSY_PARENT.format(fork)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        ended = os.pidfd_open(int(parent.stdout.readline()))
        parent.kill()
    assert select.select([ended], [], [], 60)[0]
    os.close(ended)


@either_way
def test_bad_input_keeps_its_error_and_a_bug_or_a_death_is_a_worker_error(fork, tmp_path):
    with Worker(read_toml, fork=fork) as worker:
        with pytest.raises(FileError, match=r"gone\.toml"):
            worker.call(tmp_path / "gone.toml")
        with pytest.raises(WorkerError, match="Traceback"):
            worker.call(None)
        worker.process.kill()
        with pytest.raises(WorkerError):
            worker.call(tmp_path)


def test_neither_a_print_nor_a_file_in_the_working_folder_disturbs_it(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    with Worker(print) as worker:
        assert worker.call("noise" * 10_000) is None


async def test_cancelling_a_call_ends_the_process():
    worker = Worker(time.sleep)

    async def sleep():
        async with worker:
            await worker.call_async(600)

    sleeping = asyncio.create_task(sleep())
    await asyncio.sleep(0)
    sleeping.cancel()
    await asyncio.wait([sleeping])
    assert worker.process.returncode == -signal.SIGKILL


@pytest.mark.parametrize("workers", [1, 3, 9])
def test_each_argument_is_used_once_however_many_workers_share_them(workers):
    assert sorted(map_unordered(abs, range(-7, 0), workers)) == [1, 2, 3, 4, 5, 6, 7]


def test_an_argument_arrives_though_its_cache_grows_while_it_is_sent():
    class Slow:
        def __reduce__(self):
            cache["filled meanwhile"] = 1
            return int, ()

    cache = {"first": Slow(), "second": 2}
    with Worker(len) as worker:
        assert worker.call(cache) == 3
