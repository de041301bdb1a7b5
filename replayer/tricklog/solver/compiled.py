"""Compile the search with Numba, or run the same source uncompiled where there is none."""

import logging
import pickle
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

try:
    import numba
    import numba.extending
    import numpy
    from numba.core import event
except ImportError:
    numba = None

Function = TypeVar("Function", bound=Callable[..., Any])
# A NumPy array of 64-bit integers, or a list.
Words = Any
IS_COMPILED = numba is not None and not numba.config.DISABLE_JIT
_COMPILED = ("solver/search", "advice/playouts")
_log = logging.getLogger("tricklog")
_cached: list[Any] = []


@cache
def _digest_of_sources() -> int:
    package = Path(__file__).parents[1]
    return crc32(b"".join(own.read_bytes() for room in _COMPILED for own in sorted((package / room).glob("*.py"))))


def compiled(function: Function) -> Function:
    if not IS_COMPILED:
        return function
    # Numba's cache notices changes to a function's own file only. Its name is part of the key, so that names the rest.
    function.__qualname__ += f"_{_digest_of_sources():x}"
    try:
        _cached.append(made := numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # there is nowhere to write the cache
        made = numba.njit(nogil=True)(function)
    # Numba would compile a function again for each constant that it is called with.
    template = made.get_call_template
    made.get_call_template = lambda kinds, named: template(tuple(map(numba.types.unliteral, kinds)), named)
    return cast(Function, made)


def _pointer_to_first(_: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return numba.types.CPointer(array.dtype)(array), generate


# An array as a bare pointer, which is indexed without a test for negative indexes or a count of references.
bare: Callable[[Words], Words] = numba.extending.intrinsic(_pointer_to_first) if IS_COMPILED else lambda words: words


def words(count: int) -> Words:
    return numpy.zeros(count, numpy.int64) if IS_COMPILED else [0] * count


def words_of(numbers: Sequence[int]) -> Words:
    return numpy.array(numbers, numpy.int64) if IS_COMPILED else [*numbers]


def listed(found: Words) -> list[int]:
    return cast(list[int], found.tolist() if IS_COMPILED else found)


def small_words(data: bytes) -> Words:
    """Signed bytes."""
    return numpy.frombuffer(data, numpy.int8).copy() if IS_COMPILED else array("b", data)


def warm_up(call: Callable[[], object]) -> None:
    """Make the first call, and say why it is slow if it has to compile."""
    if not IS_COMPILED:
        _log.warning("tricklog: Numba is not installed, so the solver runs uncompiled and is far slower")
        return

    class Announcer(event.Listener):  # type: ignore[misc]
        said = False

        def on_start(self, _: object) -> None:
            if not self.said:
                self.said = True
                _log.warning("tricklog: compiling the solver; this takes a few seconds, the first time only")

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        try:
            call()
        except (EOFError, pickle.UnpicklingError):
            # A kill or a full disk has cut a file of the cache short. This writes the cache afresh.
            for function in _cached:
                function.recompile()
            call()
