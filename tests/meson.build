cmocka_dep = dependency('cmocka')
# The renderer's tests drive X11, so other systems have the headless ones.
with_render = with_render and is_unix

test_env = environment({
  'PAWL_SOURCE_DIR': meson.project_source_root(),
  'PAWL_REFERENCE_DIR': get_option('reference_dir'),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

# Soaks and whole levels in a window wait to be asked for, with "--suite long" or "--setup all".
add_test_setup('quick', exclude_suites: ['long'], is_default: true)
add_test_setup('all')
# Whole games in a window are long too, but they are what a sanitizer most needs to see.
long_unless_sanitized = get_option('b_sanitize') == 'none' ? ['long', 'whole_game'] : []

subdir('support')
subdir('layers')
subdir('core')
subdir('session')
subdir('files')
subdir('model')
subdir('physics')
subdir('game')
subdir('map')
subdir('nav')
subdir('route')
subdir('match3')
subdir('shooter')
subdir('docs')
subdir('run')
subdir('determinism')
subdir('stored')
subdir('linking')
if with_apps
  subdir('cli')
endif
if with_render
  subdir('render')
  subdir('bridge')
  if with_apps
    subdir('synth')
    subdir('match3_app')
    subdir('shooter_app')
  endif
endif
if 'render' in libraries and host_machine.system() == 'emscripten'
  subdir('web')
endif
subdir('net')
subdir('examples')
subdir('fuzz')
if get_option('bench')
  subdir('bench')
endif
