"""The built VST3 under dawdreamer's tempo maps."""

import tempfile
import unittest
from pathlib import Path

import dawdreamer
import numpy as np
from common import LATENCY, RATE, VST3, in_juce_state, onsets, state

BLOCK = 64
PULSES = 960


class TempoMap(unittest.TestCase):
    def follow(self, tempos):
        """Every sixteenth must sound once, and where the map puts it."""
        engine = dawdreamer.RenderEngine(RATE, BLOCK)
        synth = engine.make_plugin_processor("synth", VST3)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "state")
            synth.save_state(str(path))
            path.write_bytes(in_juce_state(path.read_bytes(), state("+cx")))
            synth.load_state(str(path))
        engine.set_bpm(tempos.astype(np.float32), ppqn=PULSES)
        engine.load_graph([(synth, [])])
        starts = np.concatenate([[0], np.cumsum(60 * RATE / PULSES / tempos)])
        engine.render((starts[-1] - 1000) / RATE)

        heard = onsets(engine.get_audio()[0]) - LATENCY
        expected = starts[: -1 : PULSES // 4]
        self.assertEqual(len(heard), len(expected))
        # The host itself changes tempo only between blocks.
        np.testing.assert_allclose(heard, expected, rtol=0, atol=2 * BLOCK)

    def test_steps(self):
        self.follow(np.repeat([120.0, 75.0, 190.0, 133.0], 4 * PULSES))

    def test_ramp(self):
        self.follow(np.linspace(70, 200, 16 * PULSES))


if __name__ == "__main__":
    unittest.main()
