"""A driver for Python's asyncio: kcts run --driver 'python3 driver.py'.

Copy it for your own port. Each entry makes the call that a user of asyncio would make, and refuses
what asyncio has no call for. `kcts list --entries` has the entries and their arguments.
"""

import asyncio
import json
import os
import platform
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

Message = dict[str, Any]

# The wire, which is the same for any port.

FROM_BRIDGE = open(os.environ["KCTS_FROM_BRIDGE"])  # noqa: SIM115
TO_BRIDGE = open(os.environ["KCTS_TO_BRIDGE"], "w", buffering=1)  # noqa: SIM115
objects: dict[int, Any] = {}


def encode(value: Any) -> Any:
    """Only for what JSON has no form of."""
    objects[id(value)] = value
    if not isinstance(value, BaseException):
        return {"ref": id(value)}
    kind = next(kind for kind, types in EXCEPTIONS.items() if isinstance(value, types))
    return {"ref": id(value), "exception": kind, "message": repr(value)}


def decode(value: Message) -> Any:
    return objects[value["ref"]] if "ref" in value else value


ENCODER = json.JSONEncoder(default=encode)
DECODER = json.JSONDecoder(object_hook=decode)


def ask(message: Message) -> Message:
    """Sends the message, and serves the bridge's calls until it answers."""
    while True:
        TO_BRIDGE.write(ENCODER.encode(message) + "\n")
        line = FROM_BRIDGE.readline()
        if not line:
            os._exit(0)
        heard: Message = DECODER.decode(line)
        if "call" not in heard:
            return heard
        try:
            message = {"value": CALLS[heard["call"]](*heard["args"])}
        except (Exception, asyncio.CancelledError) as error:
            message = {"thrown": error}


def value_of(answer: Message) -> Any:
    if "thrown" in answer:
        raise answer["thrown"]
    return answer["value"]


async def run(function: Message, *arguments: Any, scope: Any = None) -> Any:
    """Calls a suspend function of the case."""
    context = scope or asyncio.current_task()
    answer = ask({"invoke": function["function"], "args": arguments, "context": context})
    while "await" in answer:
        try:
            outcome = {"value": await AWAITS[answer["await"]](*answer["args"])}
        except (Exception, asyncio.CancelledError) as error:
            outcome = {"thrown": error}
        answer = ask({"resume": answer["frame"], **outcome})
    return value_of(answer)


def refuse(what: str) -> NoReturn:
    raise ask({"refuse": what})["thrown"]


# The event loop, on the case's clock.


class Loop(asyncio.SelectorEventLoop):
    milliseconds = 0
    is_busy = False

    def __init__(self) -> None:
        super().__init__()
        self.timers: list[asyncio.TimerHandle] = []

    def time(self) -> float:
        return self.milliseconds / 1000

    def call_soon(self, *arguments: Any, **options: Any) -> Any:  # type: ignore[override]
        self.is_busy = True
        return super().call_soon(*arguments, **options)

    def call_at(self, *arguments: Any, **options: Any) -> Any:  # type: ignore[override]
        self.timers.append(super().call_at(*arguments, **options))
        return self.timers[-1]

    def run_until_idle(self) -> None:
        self.is_busy = True
        while self.is_busy:
            self.is_busy = False
            self.stop()  # So it runs for one turn.
            self.run_forever()

    def advance(self, milliseconds: int) -> int | None:
        self.milliseconds += milliseconds
        left = (round(each.when() * 1000) - self.milliseconds for each in self.timers)
        return min((each for each in left if each > 0), default=None)


loop = Loop()
loop.set_exception_handler(lambda loop, context: None)  # It would log each failed task.
waits: dict[int, asyncio.Future[None]] = {}


def reset() -> None:
    while tasks := asyncio.all_tasks(loop):
        for task in tasks:
            task.cancel()
        loop.run_until_idle()
    for each in objects, waits, loop.timers:
        each.clear()
    loop.milliseconds = 0


def seconds(milliseconds: int) -> float:
    if milliseconds > 10**9:
        refuse("a time that a float cannot hold to the nanosecond")
    return milliseconds / 1000


# Tasks and futures.

EXCEPTIONS: dict[str, tuple[type[BaseException], ...]] = {
    "cancellation": (asyncio.CancelledError,),
    "timeout": (TimeoutError,),
    "illegal-argument": (ValueError,),
    "illegal-state": (RuntimeError, asyncio.InvalidStateError),
    "no-such-element": (LookupError,),
    "other": (Exception,),
}


def launch(context: Message, start: str, block: Message) -> asyncio.Task[Any]:
    if start != "default":
        refuse(f"the start {start}")
    if context["job"] is None:
        return loop.create_task(run(block, None))
    if not isinstance(context["job"], asyncio.TaskGroup):
        refuse("a parent that is no TaskGroup")
    return context["job"].create_task(run(block, None))


def as_future(job: Any) -> asyncio.Future[Any]:
    return job if isinstance(job, asyncio.Future) else refuse("a TaskGroup as a job")


def cancel(job: Any, cause: BaseException | None) -> None:
    if cause:
        refuse("an exception as the cause")
    as_future(job).cancel()


def is_cancelled(job: Any) -> bool:
    """Kotlin also says so of a job that has failed, and of one that is still to end."""
    if as_future(job).done():
        return bool(job.cancelled() or job.exception())
    return isinstance(job, asyncio.Task) and job.cancelling() > 0


def complete(future: asyncio.Future[Any], result: Message) -> bool:
    if future.done():
        return False
    if "thrown" in result:
        future.set_exception(result["thrown"])
    else:
        future.set_result(result["value"])
    return True


async def coroutine_scope(block: Message) -> Any:
    try:
        async with asyncio.TaskGroup() as group:
            return await run(block, None, scope=group)
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def with_timeout(milliseconds: int, block: Message) -> Any:
    async with asyncio.timeout(seconds(milliseconds)):
        return await run(block, None)


async def with_timeout_or_null(milliseconds: int, block: Message) -> Any:
    try:
        async with asyncio.timeout(seconds(milliseconds)) as timeout:
            return await run(block, None)
    except TimeoutError:
        if not timeout.expired():
            raise


# Lock, Semaphore and Queue.


def unowned(lock: asyncio.Lock, owner: Any) -> asyncio.Lock:
    return refuse("an owner") if owner else lock


async def holding(lock: asyncio.Lock | asyncio.Semaphore, action: Message) -> Any:
    async with lock:
        return await run(action)


def new_queue(capacity: int, overflow: str, on_undelivered: Any) -> asyncio.Queue[Any]:
    if on_undelivered:
        refuse("on_undelivered")
    if capacity < 1 or overflow != "suspend":
        refuse("a channel with no buffer, with the default one, or that drops")
    return asyncio.Queue(capacity)


def try_send(queue: asyncio.Queue[Any], element: Any) -> Message:
    try:
        queue.put_nowait(element)
    except asyncio.QueueFull:
        return {"failed": True}
    return {"success": "unit"}


def try_receive(queue: asyncio.Queue[Any]) -> Message:
    try:
        return {"success": queue.get_nowait()}
    except asyncio.QueueEmpty:
        return {"failed": True}


CALLS: dict[str, Callable[..., Any]] = {
    "bridge.reset": reset,
    "bridge.idle": loop.run_until_idle,
    "bridge.advance": loop.advance,
    "bridge.wake": lambda number: complete(waits.pop(number), {"value": None}),
    "core.exception_new": lambda kind, message, cause: EXCEPTIONS[kind][0](message),
    "builders.launch": launch,
    "builders.async": launch,
    "jobs.cancel": cancel,
    "jobs.is_active": lambda job: not as_future(job).done() and not is_cancelled(job),
    "jobs.is_completed": lambda job: as_future(job).done(),
    "jobs.is_cancelled": is_cancelled,
    "deferred.deferred_new": lambda parent: refuse("a parent") if parent else loop.create_future(),
    "deferred.complete_with": complete,
    "job-helpers.get_completed": lambda job: as_future(job).result(),
    "mutex.mutex_new": lambda locked: refuse("a locked mutex") if locked else asyncio.Lock(),
    "mutex.unlock": lambda lock, owner: unowned(lock, owner).release(),
    "mutex.is_locked": asyncio.Lock.locked,
    "semaphore.semaphore_new": lambda permits, acquired: (
        refuse("acquired permits") if acquired else asyncio.BoundedSemaphore(permits)
    ),
    "semaphore.release": asyncio.BoundedSemaphore.release,
    "channels.channel_new": new_queue,
    "channels.try_send": try_send,
    "channels.try_receive": try_receive,
    "channels.is_empty": asyncio.Queue.empty,
}

AWAITS: dict[str, Callable[..., Awaitable[Any]]] = {
    "bridge.wait": lambda number: waits.setdefault(number, loop.create_future()),
    "dispatchers.yield": lambda: asyncio.sleep(0),
    "delay.delay": lambda milliseconds: asyncio.sleep(seconds(milliseconds)),
    "timeouts.with_timeout": with_timeout,
    "timeouts.with_timeout_or_null": with_timeout_or_null,
    "builders.coroutine_scope": coroutine_scope,
    "jobs.join": lambda job: asyncio.wait([as_future(job)]),
    "deferred.await": as_future,
    "job-helpers.await_all": lambda jobs: asyncio.gather(*jobs),
    "job-helpers.join_all": lambda jobs: asyncio.wait(jobs) if jobs else refuse("no jobs"),
    "job-helpers.await_cancellation": loop.create_future,
    "mutex.lock": lambda lock, owner: unowned(lock, owner).acquire(),
    "mutex.with_lock": lambda lock, owner, action: holding(unowned(lock, owner), action),
    "semaphore.acquire": asyncio.Semaphore.acquire,
    "semaphore.with_permit": holding,
    "channels.send": asyncio.Queue.put,
    "channels.receive": asyncio.Queue.get,
}

if __name__ == "__main__":
    hello = {"kcts": 1, "name": "asyncio", "version": platform.python_version()}
    ask({**hello, "entries": [*CALLS, *AWAITS], "without": ["undispatched"]})
