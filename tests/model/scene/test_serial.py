import json
from dataclasses import fields

import numpy as np
import pytest

from gausslab.model import InputError
from gausslab.model.matrix import Matrix
from gausslab.model.scene import Node, Scene
from gausslab.model.scene.definiteness_origin import examined
from gausslab.model.scene.described import described
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.from_objects import examining
from gausslab.model.scene.serial import scene_from_bytes, scene_to_bytes


def bits(value):
    if isinstance(value, Node):
        return {item.name: bits(getattr(value, item.name)) for item in fields(value)}
    if isinstance(value, Matrix):
        return value.values.dtype, value.shape, value.values.tobytes(), value.labels
    return tuple(map(bits, value)) if isinstance(value, tuple) else value


def read(**content):
    return scene_from_bytes(json.dumps({"format": 1} | content).encode())


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_comes_back(name):
    scene = EXAMPLES[name].apply(Scene(seed=7))
    assert bits(scene_from_bytes(scene_to_bytes(scene))) == bits(scene)


@pytest.mark.parametrize("kind", ["float64", "complex128", "float32", "complex64", "float16"])
@pytest.mark.parametrize("size", [2, 20, 400])
def test_any_bits_come_back(kind, size):
    noise = np.random.default_rng(size).bytes(size * size * np.dtype(kind).itemsize)
    values = np.frombuffer(noise, kind).reshape(size, size).copy()
    values[~np.isfinite(values)] = 0
    values[0, :2] = -np.zeros(2, kind)
    labels = ('"<b>\\\n', "北京\ud800", *map(str, range(size - 2)))
    scene = examining(Scene(), Matrix(values, labels))
    assert bits(scene_from_bytes(scene_to_bytes(scene))) == bits(scene)


def test_the_file_is_plain_json_with_a_row_on_each_line():
    text = scene_to_bytes(Scene()).decode()
    assert json.loads(text)["fusion"]["factors"][0]["mean"] == [["-2.0+1.0j"]]
    assert "      [1.0, 0.9, 0.7],\n" in text


def test_absent_fields_take_defaults():
    scene = read(seed=3.0, definiteness={"matrix": [[1, "1/2"], ["50%", 1]]})
    assert bits(scene) == bits(Scene(seed=3).set("definiteness.matrix", Matrix([[1, 0.5], [0.5, 1]])))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"format": 2, "novelty": 1}, "format 2.*Update"),
        ({"format": "1"}, "no format number"),
        ({"sead": 1}, "“sead” is unknown"),
        ({"seed": True}, "At seed: Expected a whole number, but found true"),
        ({"seed": -1}, "seed must be from 0"),
        ({"workspace": "x"}, 'At workspace: Expected one of "fusion"'),
        ({"fusion": {"factors": [{"mean": 1}]}}, "At fusion.factors.0: “cov” is missing"),
        ({"fusion": {"factors": []}}, "At fusion: The window fuses"),
        ({"lmmse": {"A": [[1, 2], [3]]}}, "At lmmse.A: Row 2 is not as long"),
        ({"lmmse": {"A": [[1, float("nan")]]}}, "At lmmse.A: Row 1, column 2"),
        ({"lmmse": {"A": [[1, 10**400]]}}, "At lmmse.A: Row 1, column 2"),
        ({"lmmse": {"A": [[1, 2, 3]]}}, "At lmmse: r is 2×1, but must be 3×1"),
        ({"definiteness": {"matrix": [["1j"]]}}, "The field is real"),
        ({"definiteness": {"matrix": {"type": "float32", "values": 1e300}}}, "not a finite"),
        ({"definiteness": {"matrix": {"shape": [10**6, 10**6], "blocks": []}}}, "limit is 4096"),
        ({"definiteness": {"matrix": {"shape": [2, 2], "blocks": []}}}, "packed numbers are damaged"),
    ],
)
def test_a_bad_file_is_refused_with_place_and_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(**content)


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\xff", b"[" * 10**5, b"[]", b'{"format": 1, "seed": 1, "seed": 2}'], ids=len
)
def test_what_is_no_scene_is_refused(data):
    with pytest.raises(InputError):
        scene_from_bytes(data)


def test_packed_numbers_survive_being_laid_out_anew():
    values = np.random.default_rng(0).random((400, 400))
    scene = examining(Scene(), Matrix(values, ('"zlib": "AAAA"\n', *map(str, range(399)))))
    text = scene_to_bytes(scene).decode()
    for other in json.dumps(json.loads(text)), text.replace("\n", "\r\n"), text.replace("/", "\\/"):
        assert bits(scene_from_bytes(other.encode())) == bits(scene)


def test_damage_to_packed_numbers_is_noticed():
    data = scene_to_bytes(examining(Scene(), Matrix(np.random.default_rng(0).random((200, 200)))))
    for damaged in data[:-100], data[: len(data) // 2], json.dumps(json.loads(data)).encode()[:-100]:
        with pytest.raises(json.JSONDecodeError) as place:
            json.loads(damaged)
        with pytest.raises(InputError, match=rf"line {place.value.lineno}, column {place.value.colno}\."):
            scene_from_bytes(damaged)
    data[len(data) // 2] = ord("A") + (data[len(data) // 2] == ord("A"))
    with pytest.raises(InputError, match=r"At definiteness\.matrix: The packed"):
        scene_from_bytes(data)


def test_a_scene_that_could_not_be_read_again_is_not_written(monkeypatch):
    monkeypatch.setattr("gausslab.model.scene.serial.MAX_SCENE_BYTES", 2**20)
    scene = examining(Scene(), Matrix(np.eye(400)))  # 1.2 MB, but far less once packed
    for each in scene, examined(scene, "matrix_normal.U", "U"):
        with pytest.raises(InputError, match="too large"):
            scene_to_bytes(each)


def test_any_value_in_any_place_gives_a_scene_or_our_error():
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    content, refused = json.loads(scene_to_bytes(Scene())), 0
    for holder, key in list(places(content)):
        original = holder[key]
        for holder[key] in (None, -1, 1e308, "x", [], [[]], {}, [0]):
            try:
                scene_from_bytes(json.dumps(content).encode())
            except InputError:
                refused += 1
        holder[key] = original
    assert refused > 500


def test_a_description_edits_as_the_user_would():
    scene = described(
        Scene(),
        {
            "fusion.factors.0.mean": "1+2j",
            "fusion": {"factors": {"1": {"included": False}}},
            "lmmse": {"A": [[1, 0, "2i"]], "x_up": 3},
        },
    )
    assert scene.fusion.factors[0].mean.values.tolist() == [[1 + 2j]]
    assert scene.fusion.factors[1].hidden
    assert scene.lmmse.prior_cov.shape == (3, 3)
    assert scene.lmmse.x_viewed == (0, 3)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("fusion.factors.5.mean", 1, "“5” is unknown"),
        ("fusion.viewed", [0, 1], "cannot be set"),
        ("lmmse.A", "x", "Row 1"),
    ],
)
def test_a_bad_description_names_its_path(path, value, message):
    with pytest.raises(InputError, match=f"At {path}: .*{message}"):
        described(Scene(), {path: value})
