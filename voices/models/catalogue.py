"""The models that can be downloaded, each pinned to the bytes that it must have."""

import os
from dataclasses import dataclass


class StoreError(Exception):
    """A model could not be fetched, imported or removed. The message names the cause."""


@dataclass(frozen=True)
class File:
    """One download, with the addresses to try in order."""

    name: str
    urls: tuple[str, ...]
    #: As "sha256:HEX" or, where the publisher gives no other, "md5:HEX". A Piper voice's settings have
    #: none: the publisher rewrites them beside unchanged weights, so what they hold is checked instead.
    digest: str | None


@dataclass(frozen=True)
class Model:
    name: str
    #: One of `ENGINES`, "piper" or "meaning".
    kind: str
    #: Empty where one model covers every language.
    language: str
    #: The size of the download.
    megabytes: int
    files: tuple[File, ...]


SENTENCE_MODEL = "meaning-minilm"

#: Hugging Face, or the mirror that its own clients would use.
_HUB = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
_TOKENIZERS = {
    "": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
    "en": "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
}


def _whisper(size: str, megabytes: int, revision: str, weights: str, config: str, generation: str) -> Model:
    """The digests are of the files that the hub serves at that revision."""
    language = "en" if size.endswith(".en") else ""
    digests = {
        "config.json": config,
        "generation_config.json": generation,
        "tokenizer.json": _TOKENIZERS[language],
        "model.safetensors": weights,
    }
    base = f"{_HUB}/openai/whisper-{size}/resolve/{revision}"
    files = tuple(File(name, (f"{base}/{name}",), f"sha256:{digest}") for name, digest in digests.items())
    return Model(f"whisper-{size}", "whisper", language, megabytes, files)


def _vosk(language: str, megabytes: int, release: str, sha256: str) -> Model:
    name = f"vosk-model-small-{release}.zip"
    urls = (
        f"https://alphacephei.com/vosk/models/{name}",
        f"{_HUB}/rhasspy/vosk-models/resolve/main/{language}/{name}",
    )
    return Model(f"vosk-{language}", "vosk", language, megabytes, (File(name, urls, f"sha256:{sha256}"),))


def _piper(voice: str, megabytes: int, weights: str) -> Model:
    """An MD5 is from the publisher's `voices.json`, and a SHA-256 is the hub's id of the file."""
    language = voice[:2]
    folder = f"{_HUB}/rhasspy/piper-voices/resolve/main/{language}/{voice.replace('-', '/')}"
    digests = {f"{voice}.onnx.json": None, f"{voice}.onnx": weights}
    files = tuple(File(name, (f"{folder}/{name}",), digest) for name, digest in digests.items())
    return Model(f"piper-{voice}", "piper", language, megabytes, files)


def _minilm() -> Model:
    base = f"{_HUB}/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9"
    digests = {
        "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    }
    files = tuple(
        File(path.rpartition("/")[2], (f"{base}/{path}",), f"sha256:{digest}")
        for path, digest in digests.items()
    )
    return Model(SENTENCE_MODEL, "meaning", "", 24, files)


#: A language's first voice is its default.
CATALOGUE = (
    _whisper(
        "tiny",
        154,
        "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
        "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98",
        "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512",
    ),
    _whisper(
        "base",
        293,
        "e37978b90ca9030d5170a5c07aadb050351a65bb",
        "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
        "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1",
        "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4",
    ),
    _whisper(
        "small",
        969,
        "973afd24965f72e36ca33b3055d56a652f456b4d",
        "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
        "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
        "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53",
    ),
    _whisper(
        "tiny.en",
        153,
        "87c7102498dcde7456f24cfd30239ca606ed9063",
        "db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad",
        "b5366317df280f79e6cc366f259f379674f81a8721d458acf2e00680ccb10b1d",
        "38744c19d5cede6ff4dab5079c6d6ddc02ca726960bbef208fb602ad5a030eab",
    ),
    _whisper(
        "base.en",
        293,
        "911407f4214e0e1d82085af863093ec0b66f9cd6",
        "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5",
        "160c1df40a60d4ef5a6014d536fd845c33aabfd1f318458ac7f87cfe91ebbe76",
        "c5750f05d94777579e00ce26ef65e5d87c108439f90e3ac519df2587b9d5d41f",
    ),
    _whisper(
        "small.en",
        969,
        "e8727524f962ee844a7319d92be39ac1bd25655a",
        "6014ac49b506df900f66f4aca6b0801eed7245594ace97bcaf73e0ae5b863066",
        "3441094addfb2a31ef62ea117e95bd6e437bbad8e93d3697fe420a4a6d3603a5",
        "aad4e18c0fb1d063c5b38b4080cec3c4c8cdfff95e1de4797013470654a5a72a",
    ),
    _minilm(),
    _vosk("en", 41, "en-us-0.15", "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"),
    _vosk("fr", 42, "fr-0.22", "cabf6180e177eb9b3a9a9d43a437bd5e549f3a7d09525e5d69a3fed787be12ad"),
    _vosk("de", 46, "de-0.15", "b7e53c90b1f0a38456f4cd62b366ecd58803cd97cd42b06438e2c131713d5e43"),
    _vosk("es", 40, "es-0.42", "09b239888f633ef2f0b4e09736e3d9936acfd810bc65d53fad45261762c6511f"),
    _piper(
        "en_US-ljspeech-medium", 64, "sha256:6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"
    ),
    _piper(
        "en_US-john-medium", 64, "sha256:789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"
    ),
    _piper("en_GB-cori-high", 114, "sha256:470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
    _piper("fr_FR-siwis-medium", 63, "md5:bb8456dcd54ce8143ee62c19bf2d4b41"),
    _piper("de_DE-thorsten-medium", 63, "md5:e2fe077168bfe802e951e717dfa85873"),
    _piper("es_ES-davefx-medium", 63, "md5:0e0aa6d60c4cf692f86c27ee31801e01"),
)
