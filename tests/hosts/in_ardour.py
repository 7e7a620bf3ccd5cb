"""Save, reload and bounce in headless Ardour."""

import base64
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from common import LATENCY, RATE, VST3, assert_same, hertz, read_float_wav, zztplay

HERE = Path(__file__).parent
SONG = "#play s9cde4x\r\n#play t+g#g#6i-a0"


class Ardour(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.session = self.home / "session"
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"], "SESSION": str(self.session)}
        bundle = shutil.copytree(VST3, self.home / ".vst3/ZZT Synth.vst3")
        scripts = self.home / ".config/ardour7/scripts"
        scripts.mkdir(parents=True)
        shutil.copy(HERE / "one_key.lua", scripts)
        # The launcher names the folder of Ardour's libraries, where the scanner is too.
        libraries = re.search(r"ARDOUR_DLL_PATH=(.*)", Path(shutil.which("ardour7-lua")).read_text())[1]
        # Ardour ignores a scan from the same second as the plugin.
        for module in bundle.rglob("*.so"):
            os.utime(module, (1e9, 1e9))
        self.call(f"{libraries}/ardour-vst3-scanner", "-f", bundle, LD_LIBRARY_PATH=libraries)

    def call(self, *command, **more):
        done = subprocess.run(command, env=self.environment | more, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def saved_state(self):
        """The session's text, and the plugin's state both as it is written there and decoded."""
        text = (self.session / "test.ardour").read_text()
        chunk = re.search(r"<chunk>([^<]*)</chunk>", text)[1]
        return text, chunk, base64.b64decode(chunk)

    def write_song(self):
        """In the place of the editor. The chunk is a VST3 preset: a header, the state, and a list of its parts."""
        text, chunk, preset = self.saved_state()
        end = int.from_bytes(preset[40:48], "little")
        state = json.loads(preset[48:end])
        state["fields"]["song"] = json.dumps(SONG)
        state["params"]["loop"] = {"bool": False}
        data = json.dumps(state).encode()
        parts = b"List" + (1).to_bytes(4, "little") + b"Comp" + (48).to_bytes(8, "little") + len(data).to_bytes(8, "little")
        preset = preset[:40] + (48 + len(data)).to_bytes(8, "little") + data + parts
        (self.session / "test.ardour").write_text(text.replace(chunk, base64.b64encode(preset).decode()))

    def bounce(self):
        takes = lambda: set(self.session.glob("interchange/*/audiofiles/*.wav"))
        before = takes()
        log = self.call("ardour7-lua", HERE / "ardour.lua")
        self.assertNotIn("buffer filled up", log)
        (take,) = takes() - before
        return read_float_wav(take)

    def test_save_reload_and_bounce(self):
        self.call("ardour7-lua", HERE / "ardour.lua", ACTION="create")
        self.write_song()
        expected = zztplay(SONG, "--bpm", "120")
        for _ in range(2):
            audio = self.bounce()
            # Ardour leaves the plugin's latency in a take from another track.
            assert_same(audio[LATENCY:], expected)
            key = np.trim_zeros(audio[LATENCY + len(expected) :])
            self.assertAlmostEqual(hertz(key[100:-100]), 430.13, delta=0.01)
            self.assertFalse(audio[-RATE // 10 :].any(), "the pedal is stuck")
            self.assertIn(json.dumps(json.dumps(SONG)).encode(), self.saved_state()[2])


if __name__ == "__main__":
    unittest.main()
