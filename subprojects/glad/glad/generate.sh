#!/usr/bin/env bash
# Generates the GL loader, with Pawl's prefix on every symbol so that it links beside a program's
# own loader. Usage: generate.sh GLAD WORK_DIR OUTPUT
set -euo pipefail
"$1" --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug,GL_EXT_texture_filter_anisotropic \
  --out-path "$2" c --header-only
sed -E -e 's/\bglad_gl([A-Z])/pawl_glad_gl\1/g' -e 's/\bgladLoadGL/pawl_gladLoadGL/g' \
  -e 's/\bGLAD_GL_(VERSION_[0-9]|KHR_|EXT_)/pawl_&/g' "$2/include/glad/gl.h" >"$3"
