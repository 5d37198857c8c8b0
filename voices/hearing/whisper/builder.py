"""Puts an ONNX graph together from a model's weights, and starts a session for it."""

import os
from functools import cache
from itertools import count
from typing import Any

# Or it reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from voices.hearing.whisper.weights import Weights, in_half_bytes

HEAD_SIZE = 64

_EXTRAS = "com.microsoft"
_EXTRA_OPERATORS = ("DynamicQuantizeMatMul", "MatMulNBits", "MultiHeadAttention")
# Anything larger is handed to the runtime as it is, and not copied into the graph's description first.
_SMALL = 10_000
# So many coarse weights share a scale. A wide model bears more, with no loss in the benchmarks.
_BLOCK, _WIDE_BLOCK, _MANY_HEADS = 64, 128, 12


@cache
def _signed_bytes_are_exact() -> bool:
    """They are much the quicker, but overflow on x86 processors that lack VNNI."""
    size = 64
    result = helper.make_tensor_value_info("y", TensorProto.INT32, None)
    factors = {"a": np.full((size, size), 255, np.uint8), "b": np.full((size, size), 127, np.int8)}
    node = helper.make_node("MatMulInteger", list(factors), ["y"])
    graph = helper.make_graph(
        [node], "probe", [], [result], list(map(numpy_helper.from_array, factors.values(), factors))
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    [product] = onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, {})
    return bool((product == 255 * 127 * size).all())


class Builder:
    """Each method adds nodes, and returns the name of their result. `coarse` weights take half a byte."""

    def __init__(self, weights: Weights, coarse: bool = False) -> None:
        self.heads = weights.shape("decoder/embeddings/weight")[1] // HEAD_SIZE
        self._weights, self._coarse = weights, coarse
        self._names = (f"v{number}" for number in count())
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []
        self._large: dict[str, Any] = {}

    def input(self, name: str, rank: int, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def constant(self, values: NDArray[Any]) -> str:
        name = next(self._names)
        if values.size <= _SMALL:
            self._constants.append(numpy_helper.from_array(values, name))
            return name
        kind = helper.np_dtype_to_tensor_dtype(values.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=values.shape, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value=name)
        self._constants.append(tensor)
        self._large[name] = onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(values))
        return name

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.add_many(operator, list(inputs), 1, **attributes)[0]

    def add_many(self, operator: str, inputs: list[str], results: int, **attributes: Any) -> list[str]:
        outputs = [next(self._names) for _ in range(results)]
        domain = _EXTRAS if operator in _EXTRA_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **attributes))
        return outputs

    def split(self, x: str, parts: int) -> list[str]:
        return self.add_many("Split", [x], parts, axis=-1, num_outputs=parts)

    def by_head(self, x: str) -> str:
        return self.add("Reshape", x, self.constant(np.array([0, 0, self.heads, HEAD_SIZE])))

    def widened(self, x: str, more: str) -> str:
        """With more numbers at the end of each head's."""
        joined = self.add("Concat", self.by_head(x), more, axis=3)
        return self.add("Reshape", joined, self.constant(np.array([0, 0, -1])))

    def convolution(self, x: str, name: str, stride: int) -> str:
        weights = [self._floats(f"{name}/weight"), self._floats(f"{name}/bias")]
        return self.add("Gelu", self.add("Conv", x, *weights, strides=[stride], pads=[1, 1]))

    def norm(self, x: str, name: str) -> str:
        weights = [self._floats(f"{name}/layer_norm/gamma"), self._floats(f"{name}/layer_norm/beta")]
        return self.add("LayerNormalization", x, *weights)

    def linear(self, x: str, name: str, rows: NDArray[np.intp] | slice = slice(None)) -> str:
        matrix, steps = self._weights.quantised(f"{name}/weight")
        matrix, steps = matrix[rows], steps[rows]
        bias = self._floats(f"{name}/bias") if f"{name}/bias" in self._weights else ""
        if self._coarse:
            block = _WIDE_BLOCK if self.heads >= _MANY_HEADS else _BLOCK
            halves, scales = in_half_bytes(matrix, steps, block)
            inputs = [x, self.constant(halves), self.constant(scales), "", "", bias]
            form = {"N": len(matrix), "K": matrix.shape[1], "bits": 4, "block_size": block}
            return self.add("MatMulNBits", *inputs, accuracy_level=4, **form)
        signed = _signed_bytes_are_exact()
        weights = self.constant(matrix.T if signed else matrix.T.view(np.uint8) ^ 128)
        zero = self.constant(np.array(0, np.int8) if signed else np.array(128, np.uint8))
        return self.add("DynamicQuantizeMatMul", x, weights, self.constant(steps), zero, bias)

    def projections(self, x: str, name: str) -> list[str]:
        """Queries, keys and values."""
        return self.split(self.linear(self.norm(x, name), f"{name}/linear_0"), 3)

    def feed_forward(self, x: str, name: str) -> str:
        wide = self.add("Gelu", self.linear(self.norm(x, name), f"{name}/linear_0"))
        return self.add("Add", x, self.linear(wide, f"{name}/linear_1"))

    def session(self, outputs: list[str], threads: int) -> Any:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "whisper", self._inputs, results, self._constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(_EXTRAS, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_external_initializers(list(self._large), list(self._large.values()))
        # Clips differ in length, and an arena would keep the longest one's working space for ever.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def _floats(self, name: str) -> str:
        return self.constant(self._weights.floats(name))
