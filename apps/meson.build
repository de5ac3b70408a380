subdir('shooter/rules')
if with_apps
  subdir('cli')
  if with_render
    subdir('paint')
    subdir('synth')
    subdir('match3')
    subdir('shooter')
  endif
endif
