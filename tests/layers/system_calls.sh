#!/usr/bin/env bash
# Keeps what differs between systems inside the platform modules. Usage: system_calls.sh SOURCE_ROOT
set -euo pipefail
export LC_ALL=C
cd "$1"

modules='^(libcore/src/platform|librender/src/platform|libcore/net/src/system)/'

headers='sys/|linux/|arpa/|net(inet)?/|emscripten|win(dows|sock)|ws2|(unistd|fcntl|dirent|pthread|threads'
headers+='|signal|dlfcn|pwd|grp|spawn|libgen|poll|glob|ftw|fnmatch|termios|netdb|sched|semaphore|utime'
headers+='|alloca|malloc|langinfo|iconv|io|direct|process|conio|shellapi|shlobj)\.h'
# POSIX declares these in C's own headers.
calls='realpath|(set|put|unset)env|mk[sd]temp|fileno|fdopen|popen|fmemopen|open_memstream|getline'
calls+='|nanosleep|clock_gettime|(local|gm)time_r|strerror_r|strtok_r|stpcpy|strndup|posix_\w+'
# These are C's, but on Windows they do not take UTF-8, do not replace a file, or are missing.
calls+='|f(re)?open|rename|remove|tmpfile|tmpnam|getenv|system|timespec_get|aligned_alloc'
calls+='|stbi_load|stbi_write_png|sf_open|json_(load|dump)_file'
macros='_WIN(32|64)|__EMSCRIPTEN__|__linux__|__unix__|_GNU_SOURCE|PATH_MAX|NAME_MAX'

status=0
# Usage: refuse FAULT PATTERN
refuse() {
  local lines
  lines=$(grep -rnsP --include='*.[ch]' --include='*.inc' "$2" lib* apps docs/examples |
    grep -vE "$modules") || true
  if [[ -n $lines ]]; then
    awk -v fault="$1" '{ print fault " outside a platform module: " $0 }' <<<"$lines"
    status=1
  fi
}

refuse "a system's header" "^\s*#\s*include\s*<($headers)"
refuse "a system's call" "(?<![\w.>])($calls)\("
refuse "a system's macro" "\b($macros)\b"
exit $status
