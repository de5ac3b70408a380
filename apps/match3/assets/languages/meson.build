foreach code : ['en', 'vi']
  match3_assets += fs.copyfile(code + '.json', install: true, install_dir: match3_data_dir / 'languages')
endforeach
