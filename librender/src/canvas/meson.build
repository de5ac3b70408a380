render_sources += files(
  'backdrop.c',
  'canvas.c',
  'distance_field.c',
  'draw.c',
  'font.c',
  'font_file.c',
  'particles.c',
  'text.c',
  'tween.c',
)

fs = import('fs')
font = get_option('font')
if not fs.is_absolute(font) or not fs.is_file(font)
  error(
    'There is no font at @0@. Install Quicksand (Debian\'s fonts-quicksand), or set the'.format(font),
    'option "font" to the full path of a .ttf or .otf file, and "font_licence" to its notice.',
  )
endif

render_sources += custom_target(
  'default_font',
  input: font,
  output: 'default_font.c',
  command: [find_program('embed_font.sh'), '@INPUT@'],
  capture: true,
)

# Even as a subproject: the font is inside every program that draws text.
font_licence = get_option('font_licence')
if font_licence == '' and font.startswith('/usr/share/fonts/truetype/quicksand/')
  font_licence = '/usr/share/doc/fonts-quicksand/copyright'
endif
if font_licence != ''
  install_data(font_licence, rename: 'font-licence.txt', install_dir: get_option('datadir') / 'doc/pawl')
else
  warning('The font is built into programs, so its licence should go with them: set "font_licence".')
endif
