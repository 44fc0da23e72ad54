"""Runs a function in a worker process, on another core or without holding up the event loop.

A worker ends with its parent, however the parent ends. It hears no Ctrl+C, and holds none of the
parent's files, sockets or locks. Arguments and results cross two pipes as pickles.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, Generic, NoReturn, Self, TypeVar

from dungeons_tui.engine.errors import DungeonsError

A = TypeVar("A")
R = TypeVar("R")

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_MOST_RETRIES = 20
# It takes the parent's import path, so that it finds the very modules that the parent does.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from {} import _serve; _serve({})"


class WorkerError(Exception):
    """A worker could not start, has died, or has met a bug, whose traceback is the message."""


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pickled(value: object) -> bytes:
    """Pickle a value in one thread, though another may be filling its caches."""
    for _try in range(_MOST_RETRIES):
        with suppress(RuntimeError):  # a dict has grown meanwhile, which soon stops happening
            return pickle.dumps(value)
    return pickle.dumps(value)


class Worker(Generic[A, R]):
    """Calls one function in another process, on one argument at a time. Leaving its `with` ends it.

    The function is sent only once, so a `partial` may carry something as large as a game. A
    higher `niceness` gives the process a lower priority. On Linux `fork` saves the time of
    starting Python again, but it is safe only while the program has a single thread.
    """

    def __init__(
        self, function: Callable[[A], R], *, niceness: int = 0, fork: bool = False
    ) -> None:
        self.process: subprocess.Popen[bytes] | _Fork
        self._unsent: list[object] = []
        try:
            if fork and sys.platform == "linux":
                self.process = _Fork(function, niceness)
            else:
                self._unsent.append(function)
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _PROGRAM.format(__name__, niceness), *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    process_group=0,
                )
        except OSError as error:
            raise WorkerError(error.strerror) from error

    def call(self, argument: A) -> R:
        """Wait for the function's result. A `DungeonsError` that it raises is raised here."""
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        messages, self._unsent = [*self._unsent, argument], []
        try:
            requests.writelines(map(pickled, messages))
            requests.flush()
            result: R
            result, failure = pickle.load(replies)
        except (OSError, EOFError, ValueError, pickle.PickleError) as error:
            raise WorkerError(str(error)) from error
        if failure:
            raise failure
        return result

    def submit(self, argument: A) -> Future[R]:
        """Begin a call, and leave the waiting to a thread."""
        future: Future[R] = Future()
        future.set_running_or_notify_cancel()

        def wait_for_result() -> None:
            try:
                future.set_result(self.call(argument))
            except Exception as error:
                future.set_exception(error)

        Thread(target=wait_for_result, name="worker", daemon=True).start()
        return future

    async def call_async(self, argument: A) -> R:
        """Await the function's result. A worker whose call was cancelled can only be stopped."""
        import asyncio  # neither `sim` nor a worker needs it

        return await asyncio.wrap_future(self.submit(argument))

    def stop(self) -> None:
        """End the process at once, even in the middle of a call."""
        self.process.kill()
        self.process.wait()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):  # a request that was half written
                pipe.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        import asyncio

        self.process.kill()
        await asyncio.to_thread(self.stop)  # at a low priority, even dying can take a while


def map_unordered(
    function: Callable[[A], R], arguments: Iterable[A], workers: int
) -> Generator[R, None, None]:
    """Share the arguments among forked workers, and yield the results as they come.

    This is for commands, which have one thread. Closing the generator ends the workers.
    """
    left = iter(arguments)
    with ExitStack() as stack:
        with _ctrl_c_deferred():  # or a new process could be lost, or hear it too
            idle = [stack.enter_context(Worker(function, fork=True)) for _n in range(workers)]
        busy: dict[Future[R], Worker[A, R]] = {}
        while True:
            busy |= {worker.submit(one): worker for worker, one in zip(idle, left, strict=False)}
            if not busy:
                return
            done = wait(busy, return_when=FIRST_COMPLETED).done
            idle = [busy.pop(future) for future in done]
            yield from (future.result() for future in done)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Make Ctrl+C wait for the end of the block."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Fork:
    """Serves a function in a copy of this process, with as much of `Popen` as a worker uses."""

    def __init__(self, function: Callable[[Any], object], niceness: int) -> None:
        (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
        self.returncode: int | None = None
        self.pid = os.fork()
        if not self.pid:
            try:
                gc.freeze()  # or collecting one of the parent's files would close a reused number
                os.setpgid(0, 0)
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                os.closerange(3, max(int(one.name) for one in Path("/proc/self/fd").iterdir()) + 1)
                _serve(niceness, function)
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.stdin, self.stdout = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")

    def kill(self) -> None:
        if self.returncode is None:
            os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> None:
        if self.returncode is None:
            self.returncode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def _serve(niceness: int, function: Callable[[Any], object] | None = None) -> NoReturn:
    """Answer the parent's calls, in the worker. With no function, the first message is one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no process groups to hide in
    if hasattr(os, "nice"):
        os.nice(niceness)
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    requests, replies = os.fdopen(0, "rb"), os.fdopen(1, "wb")
    sys.stdout = sys.stderr  # a stray print must not pass for a reply
    messages: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                messages.put(pickle.load(requests))
        finally:
            os._exit(0)  # the pipe has closed, so the parent has gone

    Thread(target=listen, daemon=True).start()
    function = function or messages.get()
    while True:
        try:
            reply = pickle.dumps((function(messages.get()), None))
        except DungeonsError as error:
            reply = pickle.dumps((None, error))
        except Exception:
            reply = pickle.dumps((None, WorkerError(traceback.format_exc())))
        replies.write(reply)
        replies.flush()
