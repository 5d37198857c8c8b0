"""Turns OpenAI's published Whisper weights into an int8 CTranslate2 model, with no PyTorch."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

_Weights = Callable[[str], NDArray[np.float32]]


def convert(source: Path, target: Path) -> None:
    """Write into `target` the model in `source`, which holds the files of an `openai/whisper-*` repository.

    Raises `ValueError` if one of them is missing or damaged.
    """
    try:
        spec = _read(source)
    except (OSError, KeyError, ValueError, SafetensorError) as error:
        raise ValueError(f"{source} does not hold a whole Whisper model: {error}") from error
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _read(source: Path) -> Any:
    shape = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", "numpy") as file:
        _fill(spec, lambda name: file.get_tensor(f"model.{name}").astype(np.float32, copy=False))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.register_vocabulary(_vocabulary(source / "tokenizer.json", shape["vocab_size"]))
    spec.validate()
    return spec


def _vocabulary(path: Path, size: int) -> list[str]:
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # The library raises nothing narrower.
        raise ValueError(f"{path.name}: {error}") from error
    # Older tokenizer files leave out the timestamps, which close the vocabulary.
    known = tokenizer.get_vocab_size()
    tokens = [str(tokenizer.id_to_token(index)) for index in range(min(known, size))]
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - known)]


def _fill(spec: Any, weights: _Weights) -> None:
    _copy(spec.encoder.conv1, weights, "encoder.conv1")
    _copy(spec.encoder.conv2, weights, "encoder.conv2")
    spec.decoder.embeddings.weight = weights("decoder.embed_tokens.weight")
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights(f"{side}.embed_positions.weight")
        _norm(stack.layer_norm, weights, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            _attention(layer.self_attention, weights, f"{name}.self_attn", ("qkv",))
            if side == "decoder":
                _attention(layer.attention, weights, f"{name}.encoder_attn", ("q", "kv"))
            _copy(layer.ffn.linear_0, weights, f"{name}.fc1")
            _copy(layer.ffn.linear_1, weights, f"{name}.fc2")
            _norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")


def _attention(spec: Any, weights: _Weights, name: str, fused: tuple[str, ...]) -> None:
    """CTranslate2 wants the projections that share an input as one matrix. Keys have no bias."""
    no_bias = np.zeros_like(weights(f"{name}.q_proj.bias"))
    for linear, parts in zip(spec.linear[:-1], fused, strict=True):
        linear.weight = np.concatenate([weights(f"{name}.{part}_proj.weight") for part in parts])
        linear.bias = np.concatenate(
            [no_bias if part == "k" else weights(f"{name}.{part}_proj.bias") for part in parts]
        )
    _copy(spec.linear[-1], weights, f"{name}.out_proj")
    _norm(spec.layer_norm, weights, f"{name}_layer_norm")


def _copy(spec: Any, weights: _Weights, name: str) -> None:
    spec.weight, spec.bias = weights(f"{name}.weight"), weights(f"{name}.bias")


def _norm(spec: Any, weights: _Weights, name: str) -> None:
    spec.gamma, spec.beta = weights(f"{name}.weight"), weights(f"{name}.bias")
