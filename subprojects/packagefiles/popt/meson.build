project(
  'popt',
  'c',
  version: '1.19',
  license: 'MIT',
  default_options: ['c_std=gnu11', 'warning_level=0', 'werror=false'],
)

flags = ['-DHAVE_STRERROR', '-DPACKAGE="popt"', '-DPOPT_SYSCONFDIR="/etc"']
private_include = []
if host_machine.system() == 'windows'
  private_include = include_directories('windows')
  # These are asked only before running another program for an alias, which Pawl has none of.
  flags += ['-w', '-Dgetuid()=0', '-Dgeteuid()=0', '-Dgetgid()=0', '-Dgetegid()=0']
else
  flags += '-DHAVE_STPCPY'
endif

sources = []
foreach name : ['popt', 'poptconfig', 'popthelp', 'poptint', 'poptparse']
  sources += 'src' / name + '.c'
endforeach

meson.override_dependency(
  'popt',
  declare_dependency(
    link_with: static_library('popt', sources, c_args: flags, include_directories: private_include),
    include_directories: include_directories('src', is_system: true),
  ),
)
