"""Whisper's encoder and one step of its decoder, as ONNX graphs that are put together from the weights.

A search has to choose the tokens between two steps, which ready-made runtimes do not allow.
"""

from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, numpy_helper

from voices.hearing.whisper.builder import HEAD_SIZE, Builder
from voices.hearing.whisper.weights import Weights


def layers_of(weights: Weights, side: str) -> int:
    return next(index for index in count() if f"{side}/layer_{index}/ffn/linear_0/weight" not in weights)


def encoder(weights: Weights, threads: int) -> Any:
    """From `mel` and the `positions` of its frames to the keys and values that each decoder layer reads."""
    graph = Builder(weights)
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
    graph = Builder(weights, coarse)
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
    graph = Builder(weights)
    states = graph.input("states", 2)
    others = graph.add("MatMul", states, graph.input("others", 2))
    return graph.session([graph.linear(states, "decoder/projection", tokens), others], threads)


def rest_of_projection(weights: Weights, done: int, threads: int, *, coarse: bool) -> Any:
    """From `states`, and the logits of the `first` so many tokens, to the log probabilities of all."""
    graph = Builder(weights, coarse)
    rest = graph.linear(graph.input("states", 2), "decoder/projection", slice(done, None))
    logits = graph.add("Concat", graph.input("first", 2), rest, axis=1)
    return graph.session([graph.add("LogSoftmax", logits)], threads)
