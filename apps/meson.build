subdir('shooter/rules')
subdir('sculpt')
if with_apps
  subdir('cli')
  game_assets = []
  if with_render
    # Programs make the assets, so a build for another system goes with those of a native one.
    with_assets = host_machine.system() == build_machine.system()
    if with_assets
      subdir('paint')
      subdir('synth')
    endif
    # Only Windows keeps a program's icon inside it.
    icon_linker = generator(find_program('pawl-icon'), output: '@BASENAME@.o', arguments: ['@INPUT@', '@OUTPUT@'])
    links_icons = host_machine.system() == 'windows'
    subdir('match3')
    subdir('shooter')
    game_assets = match3_assets + shooter_assets
  endif
  # The tool checks that what a level or stage names is among these.
  custom_target('assets', output: 'assets.stamp', input: game_assets, command: ['touch', '@OUTPUT@'])
endif
