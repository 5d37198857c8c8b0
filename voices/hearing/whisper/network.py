"""Whisper's encoder and one step of its decoder, as ONNX graphs that are put together from the weights.

A search has to choose the tokens between two steps, which ready-made runtimes do not allow.
"""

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


def layers_of(weights: Weights, side: str) -> int:
    return next(index for index in count() if f"{side}/layer_{index}/ffn/linear_0/weight" not in weights)


def encoder(weights: Weights, threads: int) -> Any:
    """From `mel` and the `positions` of its frames to the keys and values that each decoder layer reads."""
    graph = _Graph(weights)
    x = graph.convolution(graph.input("mel", 3), "encoder/conv1", stride=1)
    x = graph.convolution(x, "encoder/conv2", stride=2)
    x = graph.add("Add", graph.add("Transpose", x, perm=[0, 2, 1]), graph.input("positions", 2))
    for_each_head = graph.constant(np.array([1, 1, graph.heads, 1]))
    emphasis = graph.add("Tile", graph.input("emphasis", 4), for_each_head)
    root = numpy_helper.from_array(np.array([HEAD_SIZE**0.5], np.float32))
    weight = graph.add("ConstantOfShape", graph.add("Shape", emphasis), value=root)
    for index in range(layers_of(weights, "encoder")):
        name = f"encoder/layer_{index}/self_attention"
        queries, keys, values = graph.projections(x, name)
        # As one more number in each head, the emphasis needs no table of all pairs of frames.
        inputs = [graph.widened(queries, weight), graph.widened(keys, emphasis), values]
        attended = graph.add("MultiHeadAttention", *inputs, num_heads=graph.heads, scale=HEAD_SIZE**-0.5)
        x = graph.add("Add", x, graph.linear(attended, f"{name}/linear_1"))
        x = graph.feed_forward(x, f"encoder/layer_{index}/ffn")
    x = graph.norm(x, "encoder")
    outputs = []
    for index in range(layers_of(weights, "decoder")):
        for half in graph.split(graph.linear(x, f"decoder/layer_{index}/attention/linear_1"), 2):
            outputs.append(graph.add("Transpose", graph.by_head(half), perm=[0, 2, 1, 3]))
    return graph.session(outputs, threads)


def decoder(weights: Weights, threads: int, *, coarse: bool) -> Any:
    """From embedded `tokens` to the states after those that are `wanted`, and the new past.

    All hypotheses share one sequence, so a common beginning is never copied. `hidden` keeps them apart.
    """
    graph = _Graph(weights, coarse)
    x = graph.input("tokens", 3)
    hidden = graph.input("hidden", 4)
    emphasis = graph.input("emphasis", 4)
    pasts, layers = [], layers_of(weights, "decoder")
    for index in range(layers):
        name = f"decoder/layer_{index}/self_attention"
        past = [graph.input(f"past{2 * index + half}", 4) for half in (0, 1)]
        inputs = [*graph.projections(x, name), "", "", hidden, *past]
        attended, *present = graph.add_many("MultiHeadAttention", inputs, 3, num_heads=graph.heads)
        pasts += present
        x = graph.add("Add", x, graph.linear(attended, f"{name}/linear_1"))
        if index == layers - 1:
            # No later token reads the rest.
            wanted = graph.input("wanted", 1, TensorProto.INT64)
            x = graph.add("Gather", x, wanted, axis=1)
            emphasis = graph.add("Gather", emphasis, wanted, axis=2)

        name = f"decoder/layer_{index}/attention"
        sound = [graph.input(f"sound{2 * index + half}", 4) for half in (0, 1)]
        queries = graph.linear(graph.norm(x, name), f"{name}/linear_0")
        attended = graph.add("MultiHeadAttention", queries, *sound, "", "", emphasis, num_heads=graph.heads)
        x = graph.add("Add", x, graph.linear(attended, f"{name}/linear_2"))
        x = graph.feed_forward(x, f"decoder/layer_{index}/ffn")
    return graph.session([graph.norm(x, "decoder"), *pasts], threads)


def projection(weights: Weights, tokens: NDArray[np.intp], threads: int) -> Any:
    """From `states` to the logits of these tokens, and of `others`, which has a column for each."""
    graph = _Graph(weights)
    states = graph.input("states", 2)
    others = graph.add("MatMul", states, graph.input("others", 2))
    return graph.session([graph.linear(states, "decoder/projection", tokens), others], threads)


def rest_of_projection(weights: Weights, done: int, threads: int, *, coarse: bool) -> Any:
    """From `states`, and the logits of the `first` so many tokens, to the log probabilities of all."""
    graph = _Graph(weights, coarse)
    rest = graph.linear(graph.input("states", 2), "decoder/projection", slice(done, None))
    logits = graph.add("Concat", graph.input("first", 2), rest, axis=1)
    return graph.session([graph.add("LogSoftmax", logits)], threads)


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


class _Graph:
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
