#!/usr/bin/env bash
# run.sh TARGET PROGRAM [ARGUMENT...]: runs a program of that target here, with this system's files and its exit status.
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tactus
target=$1 program=$2
shift 2

case $target in
  web) exec "$cache/emscripten/bin/node" "${program%.html}.js" "$@" ;;
  arm) exec qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$cache/arm/usr/lib/aarch64-linux-gnu" "$program" "$@" ;;
  windows)
    # Wine reads arguments and names files in the locale's encoding, and would offer to download .NET and a browser.
    export WINEPREFIX=$cache/wine WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
    [[ -d $WINEPREFIX ]] || env -u DISPLAY wine wineboot --init >/dev/null 2>&1
    exec wine "$program" "$@"
    ;;
  *)
    echo "there is no target \"$target\". There are: web arm windows" >&2
    exit 2
    ;;
esac
