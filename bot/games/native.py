"""What the engines need from Numba: one way to compile a function, bit tricks, and a stop flag.

Three traps. A `uint64` combined with a plain integer becomes an `int64`, so masks are `np.uint64` constants. And a
recursive call that passes a literal crashes the next process to load it from the cache, so cast those with `np.int64`.
Nor can Numba always infer the type of a name bound by `:=`.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from bot.games import cache

Function = TypeVar("Function", bound=Callable[..., Any])

Bits = Any
"""A `uint64` in compiled code, and an `int` in Python."""
Record = Any
"""One element of a structured array. It is passed as a single pointer, so a search keeps its state in one."""


def kernel(signature: Any = None, *, inline: bool = False, allocates: bool = False) -> Callable[[Function], Function]:
    """Compile a function to machine code that releases the GIL.

    With a signature it compiles when its module is imported, and a game's function is cached on disk together with all
    that it calls. One that is recursive, or that an engine calls from Python, needs a signature. Unless it `allocates`
    arrays it does no reference counting, which would otherwise cost as much as a node of search.
    """
    options = {"nogil": True, "error_model": "numpy", "_nrt": allocates, "forceinline": inline}

    def compile_(function: Function) -> Function:
        match function.__module__.split("."):
            case ["bot", "games", game, module] if signature is not None:
                with cache.entry(game, f"{module}.{function.__name__}") as folder:
                    numba.config.CACHE_DIR = str(folder)
                    return cast(Function, numba.njit(signature, cache=True, **options)(function))
        return cast(Function, numba.njit(signature, **options)(function))

    return compile_


@contextmanager
def alarm(flag: NDArray[np.uint8], seconds: float | None) -> Iterator[None]:
    """Raise `flag` after so many seconds, or with None never. Compiled code watches it with `is_raised`."""
    flag.fill(0)
    if seconds is None:
        yield
        return
    timer = threading.Timer(seconds, flag.fill, [1])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


if TYPE_CHECKING:

    def popcount(bits: Bits) -> int: ...
    def trailing_zeros(bits: Bits) -> int: ...
    def leading_zeros(bits: Bits) -> int: ...
    def is_raised(flag: NDArray[np.uint8]) -> bool: ...

else:

    @intrinsic
    def popcount(typing, bits):
        return types.int64(types.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])

    @intrinsic
    def trailing_zeros(typing, bits):
        return types.int64(types.uint64), lambda context, builder, _, args: builder.cttz(args[0], cgutils.false_bit)

    @intrinsic
    def leading_zeros(typing, bits):
        return types.int64(types.uint64), lambda context, builder, _, args: builder.ctlz(args[0], cgutils.false_bit)

    @intrinsic
    def is_raised(typing, flag):
        """An atomic load: a plain one may be moved out of its loop, and never see the change."""

        def generate(context, builder, signature, args):
            data = context.make_array(signature.args[0])(context, builder, args[0]).data
            return cgutils.is_true(builder, builder.load_atomic(data, "monotonic", 1))

        return types.boolean(flag), generate
