if not is_unix # the sources are the same for every system
  subdir_done()
endif

archive_args = []
archive_targets = []
foreach name, library : libraries + {'shooter': shooter_lib}
  archive_args += '@0@=@1@'.format(name, library.full_path())
  archive_targets += library
endforeach

test(
  'layers',
  find_program('check.sh'),
  args: [meson.project_source_root(), archive_args],
  depends: archive_targets,
  suite: 'layers',
  timeout: 120,
)
acyclic = with_apps and with_render ? [match3_model_lib, match3_app_lib, shooter_window_lib] : []
foreach name, library : libraries
  acyclic += library
endforeach
test(
  'cycles',
  find_program('cycles.sh'),
  args: [meson.project_source_root(), meson.project_build_root(), acyclic],
  suite: 'layers',
)
test('system_calls', find_program('system_calls.sh'), args: meson.project_source_root(), suite: 'layers')
test('planted_faults', find_program('check_test.sh'), args: cc.cmd_array(), suite: ['layers', 'long'], timeout: 300)

if host_machine.cpu_family() == 'x86_64'
  test(
    'float_guards',
    find_program('float_guards.sh'),
    args: [meson.project_source_root(), core_lib, physics_lib, game_lib, match3_lib, shooter_lib],
    suite: 'layers',
  )
endif
