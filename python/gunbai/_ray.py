"""Handing pieces of work to Ray. Nothing else imports it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from types import ModuleType
from typing import Any, TypeVar
from unittest.mock import patch

Piece = TypeVar("Piece")
Result = TypeVar("Result")

# How often a piece is redone after its worker is lost. A piece that kills every worker must end somewhere.
RETRIES = 10
# With this off, Ray takes the loopback address for the machine's own, on every system.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


def _import_ray() -> ModuleType:
    try:
        import ray
    except ImportError as error:
        raise ImportError("gunbai.cluster needs Ray: install the extra gunbai[ray]") from error
    return ray


@contextmanager
def on_loopback() -> Iterator[None]:
    """Nodes that start inside this listen on loopback alone, and contact no other host."""
    _import_ray()
    with (
        patch.dict(os.environ, _LOOPBACK),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        # Even with the dashboard and usage statistics off, this process asks cloud metadata services.
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield


@contextmanager
def _connected(address: str | None) -> Iterator[ModuleType]:
    """Ray, connected to the caller's own cluster, or else for the time being to `address` or a local one."""
    ray = _import_ray()
    if ray.is_initialized():
        if address is not None:
            raise ValueError("Ray is already connected to a cluster, so leave the address out")
        yield ray
        return
    if address is None:
        with on_loopback():
            ray.init("local", include_dashboard=False, logging_level="WARNING")
    else:
        ray.init(address, logging_level="WARNING")
    try:
        yield ray
    finally:
        ray.shutdown()


def _call(work: Callable[[Piece], Result], piece: Piece) -> Result:
    return work(piece)


def spread(
    work: Callable[[Piece], Result],
    pieces: Iterable[Piece],
    address: str | None,
    on_result: Callable[[Piece, Result], object],
) -> None:
    """Does `work` on each piece in the cluster, and gives each result to `on_result` exactly once.

    Ray redoes the piece of a lost worker under the same reference, so no result can come twice.
    """
    with _connected(address) as ray:
        task = ray.remote(max_retries=RETRIES)(_call)
        shared = ray.put(work)
        waiting = iter(pieces)
        running: dict[Any, Piece] = {}
        try:
            while True:
                # Enough to keep every core busy, even as the cluster grows, but not the whole job at once.
                room = 2 * int(ray.cluster_resources().get("CPU", 0)) + 2 - len(running)
                running.update((task.remote(shared, piece), piece) for piece in islice(waiting, max(room, 0)))
                if not running:
                    return
                [done], _ = ray.wait(list(running))
                piece = running.pop(done)
                on_result(piece, ray.get(done))
        except ray.exceptions.RayTaskError as error:
            raise error.cause from None
        finally:
            for reference in running:
                ray.cancel(reference)
