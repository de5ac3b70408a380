# The wrapped functions let a test unplug the device.
audio_test = executable(
  'audio_test',
  'audio_test.c',
  dependencies: [test_dep, render_dep, dependency('sndfile'), dependency('ogg'), dependency('openal')],
  link_args: ['-Wl,--wrap=alcLoopbackOpenDeviceSOFT', '-Wl,--wrap=alcGetIntegerv'],
)
test('audio', audio_test, env: test_env, suite: 'audio')
