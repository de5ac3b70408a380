platform_sources = files('common.c', 'path.c', 'linux.c', 'linux_stop.c', 'posix.c')
