#!/usr/bin/env bash
# Runs a command as if no OpenGL, EGL, glad, GLFW or Dear ImGui package were installed. Only that command sees it so:
# in a mount namespace of its own, their folders are empty and their libraries are empty files.
set -euo pipefail
shopt -s nullglob

if [[ ${1:-} != --inside ]]; then exec unshare --map-root-user --mount "$0" --inside "$@"; fi
shift

for path in /usr/include/{GL*,EGL*,KHR*,imgui*} /usr/lib/*/lib{GL,EGL,OpenGL,glfw,imgui}* /usr/{,local/}bin/glad*; do
  if [[ -d $path ]]; then
    mount -t tmpfs none "$path"
  elif [[ -f $path ]]; then
    mount --bind /dev/null "$path"
  fi
done
exec "$@"
