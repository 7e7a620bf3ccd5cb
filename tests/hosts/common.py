"""What the host tests share. `cargo xtask hosts` runs them."""

import json
import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np

VST3 = str(Path(os.environ["ZZT_VST3"]).resolve())
ZZTPLAY = os.environ["ZZTPLAY"]
RATE = 48000
LATENCY = 24
LEVEL = 10 ** (-12 / 20)
JUCE_DIGITS = ".ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+"


def state(song, **parameters):
    kinds = {str: "string", bool: "bool", int: "i32", float: "f32"}
    params = {id.replace("_", "-"): {kinds[type(value)]: value} for id, value in parameters.items()}
    return json.dumps({"params": params, "fields": {"song": json.dumps(song)}}).encode()


def in_juce_state(template, component):
    """Puts the plugin's own state into a JUCE host's, which is XML with its own base 64."""
    bits = int.from_bytes(component, "little")
    digits = "".join(JUCE_DIGITS[bits >> shift & 63] for shift in range(0, 8 * len(component), 6))
    text = f"<IComponent>{len(component)}.{digits}<".encode()
    xml = re.sub(rb"<IComponent>[^<]*<", text, template[8:].rstrip(b"\0"))
    return template[:4] + struct.pack("<I", len(xml)) + xml + b"\0"


def read_float_wav(path):
    data = Path(path).read_bytes()
    start = data.index(b"data") + 8
    return np.frombuffer(data, "<f4", struct.unpack_from("<I", data, start - 4)[0] // 4, start)


def zztplay(text, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.wav")
        subprocess.run([ZZTPLAY, "render", "--format", "f32", "--play", text, "-o", path, *options], check=True)
        return read_float_wav(path)


def rises(samples, level=0.0):
    at = np.flatnonzero((samples[:-1] < level) & (samples[1:] >= level))
    return at + (level - samples[at]) / (samples[at + 1] - samples[at])


def hertz(samples):
    times = rises(samples.astype(float))
    return (len(times) - 1) * RATE / (times[-1] - times[0])


def onsets(samples):
    """The time of each first edge after a rest."""
    times = rises(samples.astype(float), LEVEL / 2)
    return np.array([time for time in times if not samples[max(int(time) - 400, 0) : max(int(time) - 30, 0)].any()])


def assert_same(actual, expected):
    assert np.abs(expected).max() > 0.1
    np.testing.assert_allclose(actual[: len(expected)], expected, rtol=0, atol=10 ** (-90 / 20))
