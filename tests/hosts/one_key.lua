ardour { ["type"] = "dsp", name = "One key", description = "Holds key 69 while its parameter is on" }

local was_down = false

function dsp_ioconfig()
  return { { midi_in = 1, midi_out = 1, audio_in = 0, audio_out = 0 } }
end

function dsp_params()
  return { { ["type"] = "input", name = "Down", min = 0, max = 1, default = 0 } }
end

function dsp_run()
  local is_down = CtrlPorts:array()[1] > 0.5
  if is_down ~= was_down then
    midiout[1] = { time = 1, data = { is_down and 0x90 or 0x80, 69, 100 } }
  end
  was_down = is_down
end
