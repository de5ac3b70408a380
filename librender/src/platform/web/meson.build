# These make a program the script that page/page.js expects. They come after the cross file's, which
# are for Node.js.
page_link_args = [
  '-sENVIRONMENT=web',
  '-sMODULARIZE=1',
  '-sEXPORT_NAME=createProgram',
  '-sINVOKE_RUN=0',
  '-sEXIT_RUNTIME=0',
  '-sNODERAWFS=0',
  '-sFORCE_FILESYSTEM=1',
  '-sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall',
  '-sMIN_WEBGL_VERSION=2',
  '-sMAX_WEBGL_VERSION=2',
]
gl_deps = [declare_dependency(link_args: page_link_args)]
gl_objects = []
sound_deps = [declare_dependency(link_args: '-lopenal')]
render_sources += files('../no_sndfile.c', 'events.c', 'opengl.c', 'sound.c', 'system.c', 'window.c')
