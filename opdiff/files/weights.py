"""Reading a model without its weights, which say nothing of its ops and may be far past the limit for a file."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import IO

from opdiff import limits
from opdiff.errors import OpdiffError
from opdiff.files.notebooks import notebook_without_outputs


def _globs(*extensions: str) -> tuple[str, ...]:
    """Return the globs that match some extensions in any case."""
    return tuple("*." + "".join(f"[{letter}{letter.upper()}]" for letter in extension) for extension in extensions)


MODEL_GLOBS = _globs("onnx", "pt2")
# What is deployed in their place. Checkpoints, which often lie beside an exported model, are not among these.
UNREAD_MODEL_GLOBS = _globs("ort", "tflite", "pte", "pb", "mlmodel")

_EXPORT = "export the model as .onnx or .pt2"
# By extension: what the file is, and what to give in its place.
_UNREAD_MODELS = {
    "ort": ("a model in ONNX Runtime's own format", "give the .onnx file that it was made from"),
    "pte": ("an ExecuTorch program", "give the .pt2 file that it was lowered from"),
    "tflite": ("a TensorFlow Lite model", "convert it to .onnx"),
    "pb": ("a binary protobuf, such as a TensorFlow model", "convert it to .onnx, or give `--as onnx` if it is one"),
    "mlmodel": ("a Core ML model", "convert it to .onnx"),
    **dict.fromkeys(("keras", "h5"), ("a Keras model", _EXPORT)),
    **dict.fromkeys(("pt", "pth", "ckpt", "safetensors"), ("a checkpoint", _EXPORT)),
}

# Where an archive of torch.export has its graphs: since torch 2.8, and before.
_PROGRAM = r"[^/]+/models/[^/]+\.json|serialized_exported_program\.json"

_LARGEST_PROTOBUF = 2048 * limits.MIB
_SMALL_FIELD = 4096  # what is no larger is kept whole, since inference reads shapes and axes from small tensors
_VARINT, _DELIMITED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
# The fields of onnx.proto that lead to a tensor, by the message that has them.
_WAYS_TO_TENSORS = {
    "model": {7: "graph", 20: "training", 25: "function"},
    "training": {1: "graph", 2: "graph"},
    "function": {7: "node", 11: "attribute"},
    "graph": {1: "node", 5: "tensor", 15: "sparse"},
    "node": {5: "attribute"},
    "attribute": {5: "tensor", 6: "graph", 10: "tensor", 11: "graph", 22: "sparse", 23: "sparse"},
    "sparse": {1: "tensor", 2: "tensor"},
    "tensor": {},
}
_TENSOR_DATA = {4, 5, 6, 7, 9, 10, 11}
_DATA_IS_EXTERNAL = b"\x70\x01"


def read_within_limit(stream: IO[bytes], name: str, size: int) -> bytes:
    """Return the bytes of a file of the stated size.

    A large model comes without its weights, and a large notebook without its outputs.
    """
    if is_read_in_part(name, size):
        return _WITHOUT_WEIGHTS[_extension(name)](stream, size)
    if size > limits.FILE_BYTES:
        refuse_unread_model(name)
    limits.check_size(size, "")
    data = stream.read((size or limits.FILE_BYTES) + 1)  # a pipe or a link claims no size
    limits.check_size(len(data), "")
    return data


def is_read_in_part(name: str, size: int) -> bool:
    """Return whether a file is a large model or notebook, most of whose bytes count towards no limit."""
    return size > limits.MIB and _extension(name) in _WITHOUT_WEIGHTS


def refuse_unread_model(name: str) -> None:
    """Raise an error that says what a file is, if its name is that of a model which opdiff cannot read."""
    if _extension(name) in _UNREAD_MODELS:
        kind, remedy = _UNREAD_MODELS[_extension(name)]
        raise OpdiffError(f"this is {kind}, which opdiff cannot read; {remedy}")


def _extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower().removeprefix(".")


def exported_programs(stream: IO[bytes]) -> dict[str, bytes]:
    """Return the JSON graphs in an archive of torch.export. Other members, some of them pickles, are not opened."""
    try:
        with zipfile.ZipFile(stream) as archive:
            members = [member for member in archive.infolist() if re.fullmatch(_PROGRAM, member.filename)]
            limits.check_size(sum(member.file_size for member in members), "")
            return {member.filename: archive.read(member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise OpdiffError(f"not an archive of torch.export, or a damaged one ({error})") from None


def _export_without_weights(stream: IO[bytes], size: int) -> bytes:
    slim = io.BytesIO()
    with zipfile.ZipFile(slim, "w") as archive:
        for name, program in exported_programs(stream).items():
            archive.writestr(zipfile.ZipInfo(name), program)
    return slim.getvalue()


def _onnx_without_weights(stream: IO[bytes], size: int) -> bytes:
    if size > _LARGEST_PROTOBUF:
        raise OpdiffError("not an ONNX model: none is larger than 2 GiB")
    return _Wire(stream).message("model", size, depth=0)


class _Wire:
    """Copies protobuf's wire format from a stream, and passes over the data of large tensors."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._position = 0
        self._passed_over = 0

    def message(self, kind: str, size: int, depth: int) -> bytes:
        """Return the next `size` bytes, which hold a message of one kind."""
        if depth > limits.NESTING:
            raise limits.too_deep()
        end = self._position + size
        kept = bytearray()
        while self._position < end:
            kept += self._field(kind, depth)
        if self._position != end:
            raise _damaged()
        return bytes(kept)

    def _field(self, kind: str, depth: int) -> bytes:
        key = self._varint()
        number, wire_type = divmod(key, 8)
        if wire_type == _VARINT:
            return _varint(key) + _varint(self._varint())
        if wire_type in _FIXED_SIZES:
            return _varint(key) + self._take(_FIXED_SIZES[wire_type])
        if wire_type != _DELIMITED:
            raise _damaged()
        size = self._varint()
        if kind == "tensor" and number in _TENSOR_DATA:
            self._pass_over(size)
            return _DATA_IS_EXTERNAL
        if size > _SMALL_FIELD and number in _WAYS_TO_TENSORS[kind]:
            content = self.message(_WAYS_TO_TENSORS[kind][number], size, depth + 1)
        else:
            content = self._take(size)
        return _varint(key) + _varint(len(content)) + content

    def _varint(self) -> int:
        value = 0
        for shift in range(0, 70, 7):
            [byte] = self._take(1)
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise _damaged()

    def _take(self, size: int) -> bytes:
        limits.check_size(self._position + size - self._passed_over, "")
        data = self._stream.read(size)
        if len(data) < size:
            raise _damaged()
        self._position += size
        return data

    def _pass_over(self, size: int) -> None:
        for start in range(0, size, limits.MIB):
            step = min(limits.MIB, size - start)
            self._passed_over += step
            self._take(step)


def _varint(value: int) -> bytes:
    encoded = bytearray()
    while value >= 0x80:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*encoded, value])


def _damaged() -> OpdiffError:
    return OpdiffError("not an ONNX model, or a damaged one")


_WITHOUT_WEIGHTS: dict[str, Callable[[IO[bytes], int], bytes]] = {
    "onnx": _onnx_without_weights,
    "ipynb": notebook_without_outputs,
    "pt2": _export_without_weights,
}
