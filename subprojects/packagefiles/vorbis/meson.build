# Only what reading a file needs.
project(
  'vorbis',
  'c',
  version: '1.3.7',
  license: 'BSD-3-Clause',
  default_options: ['warning_level=0', 'werror=false', 'c_std=gnu11'],
)

sources = []
foreach name : [
  'bitrate', 'block', 'codebook', 'envelope', 'floor0', 'floor1', 'info', 'lpc', 'lsp', 'mapping0',
  'mdct', 'psy', 'registry', 'res0', 'sharedbook', 'smallft', 'synthesis', 'vorbisfile', 'window',
]
  sources += 'lib' / name + '.c'
endforeach
ogg = dependency('ogg')
headers = include_directories('include', is_system: true)
vorbis = declare_dependency(
  link_with: static_library('vorbisfile', sources, include_directories: headers, dependencies: ogg),
  include_directories: headers,
  dependencies: ogg,
)
meson.override_dependency('vorbis', vorbis)
meson.override_dependency('vorbisfile', vorbis)
