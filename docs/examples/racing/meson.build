# The racing starter as a project of its own. It finds Pawl installed, or as subprojects/pawl.wrap.
project('racing', 'c', default_options: ['c_std=c11', 'buildtype=debugoptimized'])

subdir('src')
install_subdir('assets', install_dir: get_option('datadir') / 'racing')

# With Pawl's cross file for wasm32, the build's "web" folder is the game as a page.
if host_machine.system() == 'emscripten' and racing_bridge_dep.found()
  custom_target(
    input: racing_exe,
    output: 'web',
    command: [
      find_program('pawl-page'), '@INPUT@', '@OUTPUT@',
      '--title', 'Racing',
      '--assets', meson.current_source_dir() / 'assets',
    ],
    build_by_default: true,
    build_always_stale: true,
  )
endif
