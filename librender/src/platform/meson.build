# All that differs between systems. Each sets gl_deps, gl_objects and sound_deps.
render_sources += files('queue.c')
subdir(host_machine.system() == 'emscripten' ? 'web' : 'desktop')

page_files = files('web/page/index.html', 'web/page/input.js', 'web/page/page.js', 'web/page/storage.js')
meson.override_find_program('pawl-page', find_program('web/page/pawl-page'))
meson.override_find_program('pawl-icon', find_program('desktop/pawl-icon'))
if with_install
  install_data('desktop/pawl-icon', 'web/page/pawl-page', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
  install_subdir('web/page', exclude_files: 'pawl-page', install_dir: game_data_dir)
endif
