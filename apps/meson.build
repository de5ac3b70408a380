subdir('shooter/rules')
subdir('sculpt')
if with_apps
  subdir('cli')
  if with_render
    # Programs make the assets, so a build for another system goes with those of a native one.
    with_assets = host_machine.system() == build_machine.system()
    if with_assets
      subdir('paint')
      subdir('synth')
    endif
    subdir('match3')
    subdir('shooter')
  endif
endif
