"""Convert a small Llama-architecture model with a GPT-2 tokeniser to GGUF, for tests.

Usage: convert.py REPOSITORY REVISION OUTPUT
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the weights' bfloat16)
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file


def describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    """Record the model's shape."""
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def add_tokeniser(writer: gguf.GGUFWriter, tokeniser: dict[str, Any]) -> None:
    """Record the vocabulary and its merges."""
    ids = tokeniser["model"]["vocab"]
    special = {token["content"] for token in tokeniser["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges(tokeniser["model"]["merges"])
    writer.add_add_bos_token(False)


def add_weights(writer: gguf.GGUFWriter, config: dict[str, Any], path: str) -> None:
    """Record the weights, with matrices in eight bits."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head = config["hidden_size"] // config["num_attention_heads"]
    for name, stored in load_file(path).items():
        tensor = stored.astype("float32")
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring rows; transformers, a head's two halves.
            tensor = tensor.reshape(-1, 2, head // 2, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim > 1 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(str(names.get_name(name, try_suffixes=(".weight",))), gguf.quantize(tensor, kind), raw_dtype=kind)


def main(repository: str, revision: str, output: str) -> None:
    """Download the model and write it to output."""

    def read(name: str) -> Any:
        return json.loads(Path(hf_hub_download(repository, name, revision=revision)).read_bytes())

    config = read("config.json")
    writer = gguf.GGUFWriter(output, "llama")
    describe(writer, config)
    add_tokeniser(writer, read("tokenizer.json"))
    writer.add_chat_template(read("tokenizer_config.json")["chat_template"])
    add_weights(writer, config, hf_hub_download(repository, "model.safetensors", revision=revision))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
