foreach number : range(1, 51)
  match3_assets += fs.copyfile(
    'stage_@0@@1@.json'.format(number < 10 ? '0' : '', number),
    install: true,
    install_dir: match3_data_dir / 'stages',
  )
endforeach
