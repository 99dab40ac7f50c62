# shellcheck shell=bash disable=SC2154,SC2317
# The parts of check-all.sh that are about other systems and other people's machines.

check_platforms() {
  local target
  for target in web windows arm; do run_tests "$target"; done
  build release demos determinism
  python3 -B "$root/tests/platforms/exchange_test.py"

  # As far as macOS can be tried here: it must configure, graphics included, with no EGL to be found.
  quietly cmake -S "$root" -B "$work/macos" -G Ninja -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
    "-DCMAKE_LIBRARY_PATH=/usr/lib/$(g++ -dumpmachine)" -DTACTUS_GRAPHICS=ON -DTACTUS_BUILD_TESTS=OFF \
    -DCMAKE_INSTALL_NAME_TOOL=true
  if grep -E 'TACTUS_DIR_OF_EGL' "$work/macos/CMakeCache.txt" || grep -m1 egl_context.cc "$work/macos/build.ninja"; then
    die "a build for macOS asks for EGL"
  fi

  conda_prefix actionlint actionlint
  "$cache/actionlint/bin/actionlint" "$root"/.github/workflows/*.yml
}

# Makes $work/game, a starter project that loads a packaged model and has a licence of its own.
make_game() {
  "$root/build/release/bin/tactus" new "$work/game" >/dev/null
  mkdir -p "$work/game/art work"
  cp "$root/demos/scenes/fairground.gltf" "$work/game/art work"
  echo "All rights reserved." >"$work/game/TERMS"
  sed -i 's/^tactus_package(game)/tactus_package(game ASSETS "art work" LICENCES TERMS)/' "$work/game/CMakeLists.txt"
  sed -i 's/^    scene.visuals()/    scene.place(tactus::load_model(tactus::asset_path("fairground.gltf")));\n&/' "$work/game/game.h"
}

# ship_game PRESET: installs Tactus, ships the game with it, and leaves only the shipped folder, as $work/PRESET.
ship_game() {
  local prefix=$work/tactus option name
  quietly "$root/dev" install "--$1" "$prefix"
  if is_cross "$1"; then option=--toolchain=$prefix/toolchain.cmake; else option=-DCMAKE_PREFIX_PATH=$prefix; fi
  quietly cmake -S "$work/game" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=Release "$option"
  quietly cmake --build "$work/build" --target ship
  mv "$work/build/ship/game" "$work/$1"
  rm -rf "$prefix" "$work/build"
  for name in TERMS libraries/{Tactus,bullet,glm,imgui,zstd,sodium,xxhash,json,cli11,glad}.txt; do
    [[ -s $work/$1/licences/$name ]] || die "the folder for $1 lacks the licence $name"
  done
}

check_ship() {
  need xvfb xauth
  build release tactus_command
  make_game
  local target flags=(--headless --steps 60 --stats -) hashes=()
  for target in release web windows arm; do ship_game "$target"; done
  rm -rf "$work/game"

  if ldd "$work/release/game" | grep -iE 'bullet|LinearMath|glfw|stb|zstd|enet|sodium' | grep -vF "$work/release/lib/"; then
    die "the shipped program uses the system's copies of those libraries"
  fi
  expect_run "$work/release/game"
  hashes+=("$("$work/release/game" "${flags[@]}")")
  hashes+=("$(cd "$work/web" && "$root/cmake/cross/run.sh" web "$work/web/game.html" "${flags[@]}")")
  hashes+=("$("$root/cmake/cross/run.sh" windows "$work/windows/game.exe" "${flags[@]}")")
  # With no library but what an Arm desktop has.
  mkdir "$work/x11"
  cp "$cache"/arm/usr/lib/*/lib{X,xcb,bsd,md}*.so.* "$work/x11"
  hashes+=("$(qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$work/x11" "$work/arm/game" "${flags[@]}")")
  [[ $(printf '%s\n' "${hashes[@]}" | grep -o '"state_hash": "[0-9a-f]*"' | uniq -c) =~ ^\ *4\  ]] ||
    die "the four shipped games do not agree: ${hashes[*]}"
}

check_desktops() {
  need "${test_packages[@]}" "${qt_packages[@]}" sway
  configure release "$root/build/release"
  build release qt probe
  # GLFW 3.3 is built for X11 or for Wayland, and the two packages cannot be installed together.
  (cd "$work" && quietly apt-get download libglfw3-wayland && dpkg-deb --extract libglfw3-wayland*.deb wayland)
  python3 -B "$root/tests/platforms/desktops_test.py" "$root/build/release" "$work"/wayland/usr/lib/*-linux-gnu
}
