project(
  'pawl',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

# Without these the same code gives different bits on different targets. Consumers get them too.
determinism_args = ['-ffp-contract=off', '-fno-tree-vectorize']
add_project_arguments(
  determinism_args,
  '-D_XOPEN_SOURCE=700',
  '-fno-math-errno',
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-fno-tree-slp-vectorize',
  ),
  language: 'c',
)

m_dep = cc.find_library('m', required: false)
# Windows has threads of its own, and a page with threads would need special headers from its host.
is_unix = host_machine.system() not in ['emscripten', 'windows']
threads_dep = is_unix ? dependency('threads') : declare_dependency()
cglm_dep = dependency('cglm', include_type: 'system')
jansson_dep = dependency('jansson', version: '>=2.11')
xxhash_dep = dependency('libxxhash', version: '>=0.8')
stb_dep = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)

with_render = get_option('render').allowed()
with_apps = get_option('apps').disable_auto_if(meson.is_subproject()).allowed()
with_tests = get_option('tests').disable_auto_if(meson.is_subproject()).allowed()

# Without popt, a headless subproject has the libraries that need no command line.
popt_dep = dependency('popt', required: with_render or with_apps or with_tests or not is_unix)

with_install = not meson.is_subproject()

# Each library's folder adds itself, by its short name.
libraries = {}

subdir('libcore')
subdir('libcore/net')
subdir('libphysics')
subdir('libgame')
subdir('libmatch3')
header_folders = ['libcore', 'libcore/net', 'libphysics', 'libgame', 'libmatch3']
if popt_dep.found()
  subdir('libcore/cli')
  subdir('libgame/tool')
  subdir('libmatch3/stagetool')
  header_folders += ['libcore/cli', 'libgame/tool', 'libmatch3/stagetool']
endif
if with_render
  subdir('librender')
  header_folders += ['librender', 'librender/bridge']
endif
subdir('apps')

if with_install
  pkgconfig = import('pkgconfig')
  foreach name, library : libraries
    pkgconfig.generate(
      library,
      description: 'Pawl\'s @0@ library'.format(name),
      extra_cflags: name == 'core' ? determinism_args : [],
    )
  endforeach
  foreach folder : header_folders
    install_subdir(folder / 'include/pawl', install_dir: get_option('includedir'))
  endforeach
  subdir('docs')
endif
if with_tests
  subdir('docs/examples')
  subdir('tests')
endif
