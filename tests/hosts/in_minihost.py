"""The built VST3 in minihost."""

import unittest

import minihost
import numpy as np
from common import LATENCY, RATE, VST3, assert_same, hertz, in_juce_state, state, zztplay

BLOCK = 512
SONG = "#play s9cde4x\r\n#play t+g#g#6q.-a0"


def load(component=None):
    plugin = minihost.Plugin(VST3, sample_rate=RATE, max_block_size=BLOCK, in_channels=0)
    if component:
        plugin.set_state(in_juce_state(plugin.get_state(), component))
    return plugin


def run(plugin, frames, midi=(), bpm=None):
    """The left channel and the notes sent. `midi` has (sample, status, data, data)."""
    blocks, sent = [], []
    for start in range(0, frames, BLOCK):
        if bpm:
            plugin.set_transport(bpm, position_samples=start, position_beats=start / RATE * bpm / 60)
        out = np.zeros((2, BLOCK), np.float32)
        events = [(time - start, *data) for time, *data in midi if start <= time < start + BLOCK]
        sent += [(start + time, *data) for time, *data in plugin.process_midi(out.copy(), out, events)]
        assert (out[0] == out[1]).all()
        blocks.append(out[0])
    return np.concatenate(blocks), sent


class Minihost(unittest.TestCase):
    def test_key_69(self):
        plugin = load()
        self.assertEqual(plugin.latency_samples, LATENCY)
        audio, _ = run(plugin, RATE + BLOCK, [(100, 0x90, 69, 100)])
        self.assertAlmostEqual(hertz(audio[200:]), 430.13, delta=0.005)
        assert_same(audio[100 + LATENCY :], zztplay("wa")[:RATE])

    def test_drum(self):
        audio, _ = run(load(), 4000, [(777, 0x90, 33, 100)])
        assert_same(audio[777 + LATENCY :], zztplay("9"))

    def test_restored_song_on_both_clocks(self):
        for clock, options in [("host", ["--bpm", "133"]), ("original", [])]:
            restored = load()
            restored.set_state(load(state(SONG, clock=clock, loop=False)).get_state())
            expected = zztplay(SONG, *options)
            audio, sent = run(restored, len(expected) + LATENCY, bpm=133)
            assert_same(audio[LATENCY:], expected)
            self.assertEqual([key for _, status, key, _ in sent if status >> 4 == 9][:4], [36, 60, 62, 64])

    def test_pedal_and_bend(self):
        midi = [(0, 0xB0, 64, 127), (0, 0x90, 67, 100), (10, 0x80, 67, 0), (20, 0xE0, 127, 127), (9000, 0xB0, 64, 0)]
        audio, _ = run(load(), 10000, midi)
        self.assertAlmostEqual(hertz(audio[300:9000]), 430.13, delta=0.05)
        self.assertFalse(audio[9100:].any())


if __name__ == "__main__":
    unittest.main()
