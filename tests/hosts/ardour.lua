-- Drives headless Ardour for in_ardour.py. With ACTION=create it makes the session; otherwise it
-- loads it, records the synth onto an audio track, and saves.

local backend = AudioEngine:set_backend("None (Dummy)", "", "")
backend:set_device_name("Silence")
backend:set_sample_rate(48000)
backend:set_buffer_size(1024)

local folder = os.getenv("SESSION")
local function channels(kind, count)
  return ARDOUR.ChanCount(ARDOUR.DataType(kind), count)
end

if os.getenv("ACTION") == "create" then
  local session = assert(create_session(folder, "test", 48000))
  local last, normal = ARDOUR.PresentationInfo.max_order, ARDOUR.TrackMode.Normal
  local info = ARDOUR.LuaAPI.new_plugin_info("ZZT Synth", ARDOUR.PluginType.VST3)
  assert(not info:isnil(), "Ardour has not found the plugin")
  local synth = session:new_midi_track(channels("midi", 1), channels("audio", 2), true, info, nil, nil, 1, "synth", last, normal, false):front()
  local player = ARDOUR.LuaAPI.new_luaproc(session, "One key")
  assert(not player:isnil() and synth:add_processor_by_index(player, 0, nil, true) == 0)
  player:activate()

  local tape = session:new_audio_track(1, 2, nil, 1, "tape", last, normal, false):front()
  tape:input():disconnect_all(nil)
  assert(synth:output():audio(0):connect(tape:input():audio(0):name()) == 0)
  session:save_state("")
else
  local session = assert(load_session(folder, "test"))
  sleep(0.5)
  session:route_by_name("tape"):rec_enable_control():set_value(1, PBD.GroupControlDisposition.NoGroup)
  session:request_locate(0, false, ARDOUR.LocateTransportDisposition.MustStop, ARDOUR.TransportRequestSource.TRS_UI)
  sleep(0.5)
  session:maybe_enable_record()
  session:request_roll(ARDOUR.TransportRequestSource.TRS_UI)
  -- The song has ended by the time that the key goes down.
  for _, step in ipairs({ { 2, 1 }, { 2.6, 0 }, { 3.4, 0 } }) do
    while session:transport_sample() < step[1] * 48000 do sleep(0.02) end
    ARDOUR.LuaAPI.set_processor_param(session:route_by_name("synth"):nth_plugin(0), 0, step[2])
  end
  session:request_stop(false, false, ARDOUR.TransportRequestSource.TRS_UI)
  sleep(1)
  session:save_state("")
end
close_session()
quit()
