"""Bytes to text: encodings, compression and standard input."""

import codecs
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

_BLOCK = 1 << 20
# Windows reads the five bytes that its code page leaves out as the controls of the same number.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


class FileError(Exception):
    """A file cannot be opened, made sense of or written. The message names the file and the cause."""


def data_file(name: str) -> Path:
    """A file of grammar/, schemas/ or corpus/: inside the package, or beside it in a checkout."""
    package = Path(__file__).parent.parent
    return (package if (package / "grammar").is_dir() else package.parent.parent) / name


def cache_file(name: str) -> str | None:
    """A path in the user's own cache folder, or None if there is none that only they can write to."""
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tricklog")
        folder.mkdir(0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    is_private = not hasattr(os, "getuid") or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    return str(folder / name) if is_private else None


def extension(path: str) -> str:
    return Path(path.lower().removesuffix(".gz")).suffix


def byte_blocks(path: str) -> Iterator[bytes]:
    try:
        with ExitStack() as stack:
            stream = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            assert isinstance(stream, io.BufferedIOBase)
            if hasattr(stream, "peek") and stream.peek(2)[:2] == b"\x1f\x8b":
                import gzip

                stream = stack.enter_context(gzip.open(stream))
            while block := stream.read(_BLOCK):
                yield block
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(f"cannot read {path}: {cause(error)}") from error


def text_blocks(path: str) -> Iterator[str]:
    """The file's text, a piece at a time, with every line end as \\n."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in decoded(byte_blocks(path)):
            yield newlines.decode(text)
    except UnicodeError as error:
        raise FileError(f"cannot read {path}: it begins as UTF-16, but is damaged or cut short") from error
    yield newlines.decode("", final=True)


def decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    first = next(blocks, b"")
    if wide := _wide_encoding(first):
        yield from codecs.iterdecode(chain([first], blocks), wide)
        return
    utf8 = codecs.getincrementaldecoder("utf-8")()
    for block in chain([first.removeprefix(codecs.BOM_UTF8)], blocks, [b""]):
        waiting = utf8.getstate()[0]
        try:
            yield utf8.decode(block, final=not block)
        except UnicodeDecodeError:
            for rest in chain([waiting + block], blocks):
                yield rest.decode("latin-1").translate(_WINDOWS)
            return


def _wide_encoding(start: bytes) -> str | None:
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    zeros = "".join("0" if byte == 0 else "x" for byte in start[:4])
    return {"x0x0": "utf-16-le", "0x0x": "utf-16-be"}.get(zeros)


def whole_lines(blocks: Iterable[str], longest: int) -> Iterator[str]:
    """The same text in pieces that end with a line. A very long line is cut, but stays too long."""
    rest = ""
    for block in blocks:
        lines, end, tail = block.rpartition("\n")
        if end:
            yield rest + lines + end
            rest = ""
        if len(rest) <= longest:
            rest += tail
    if rest:
        yield rest + "\n"


def at_most(blocks: Iterable[str], size: int) -> str | None:
    """The whole text, or None as soon as it is longer than `size`."""
    kept = []
    for block in blocks:
        size -= len(block)
        if size < 0:
            return None
        kept.append(block)
    return "".join(kept)


@contextmanager
def readable_again(path: str) -> Iterator[str]:
    """The path itself, or for standard input a copy that can be read more than once."""
    if path != "-":
        yield path
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        copy = os.path.join(folder, "input.tgn")
        with open(copy, "wb") as stream:
            stream.writelines(byte_blocks(path))
        yield copy


def cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "the compressed data is damaged or cut short"
