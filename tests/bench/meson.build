# To join the run, call benchmark() in a folder below, with `env: bench_env, depends: bench_scene`.
# run.sh runs each of suite 'scene' once for every scene, and each of the others once. It shows what
# they print, and takes its ratios from lines of the form `workload name ns_per_op count:sum`.
# bench.h (bench_dep) reads the scene, and times and prints such lines.
have_cpp = is_unix and add_languages('cpp', required: false, native: false)

bench_lib = static_library('bench', files('bench.c', 'solids.c'), dependencies: core_dep)
bench_dep = declare_dependency(
  link_with: bench_lib,
  include_directories: include_directories('.'),
  dependencies: core_dep,
)

# For --wasm, run.sh plays the native build's scenes on the simulation's two benchmarks.
if not is_unix
  bench_env = []
  bench_scene = []
  subdir('physics')
  subdir('shooter')
  subdir_done()
endif

subdir('scene')
bench_env = environment({
  'PAWL_BENCH_SCENE': bench_scene.full_path(),
  'PAWL_SOURCE_DIR': meson.project_source_root(),
  'PAWL_REFERENCE_DIR': get_option('reference_dir'),
})

subdir('physics')
subdir('nav')
subdir('shooter')
subdir('session')
subdir('match3')
subdir('model')
if with_udp and with_websocket
  subdir('net')
endif
if with_render
  subdir('render')
endif
