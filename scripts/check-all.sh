#!/usr/bin/env bash
# The checks that are too slow for every change. Run it as ./dev check-all [PART...].
# shellcheck disable=SC2317  # The checks are called by name.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
# shellcheck source=scripts/targets.sh
source "$root/scripts/targets.sh"
# shellcheck source=scripts/check-platforms.sh
source "$root/scripts/check-platforms.sh"

parts=(run compilers threads package subproject headless compat bake explore newer docs platforms ship desktops)
skipped=77
first_release=39ffcc1
unoptimised=(-DCMAKE_CXX_FLAGS_DEBUG=-O0)

# The README's first command, with no display.
check_run() {
  rm -f "$root/build/playground.png"
  env -u DISPLAY -u WAYLAND_DISPLAY "$root/dev" run >"$work/ledger.json"
  grep -q discarded_ns "$work/ledger.json" || die "./dev run printed no ledger"
  [[ -s $root/build/playground.png ]] || die "./dev run drew no picture"
}

# The lab's bugs are found and shrunk for nine seeds of ten, and its sound game passes.
check_explore() {
  build release lab
  python3 -B "$root/scripts/explore_lab.py" "$root/build/release/bin/lab"
}

# Every build must give the pinned hashes, and replay the recordings and load the saves of all four.
check_compilers() {
  need "${clang_packages[@]}"
  build release determinism
  build_tree gcc-debug debug determinism "${unoptimised[@]}"
  build_tree clang-debug debug determinism "${clang[@]}" "${unoptimised[@]}"
  build_tree clang-release release determinism "${clang[@]}"
  local trees=(release gcc-debug clang-debug clang-release) tree other
  for tree in "${trees[@]}"; do
    "$root/build/$tree/bin/determinism"
    "$root/build/$tree/bin/determinism" --headless --steps 600 --record "$work/$tree.rec"
  done
  for tree in "${trees[@]}"; do
    for other in "${trees[@]}"; do
      [[ $tree == "$other" ]] || "$root/build/$tree/bin/determinism" --headless --replay "$work/$other.rec"
    done
  done
  for tree in gcc-debug clang-debug; do try_saves determinism release "$tree"; done
  local programs=(determinism bounce derby lab playground rollback rope) program
  build release "${programs[@]}"
  build clang-release "${programs[@]}"
  for program in "${programs[@]}"; do try_saves "$program" release clang-release; done
}

# hash_after TREE PROGRAM FLAG...
hash_after() {
  local program=$root/build/$1/bin/$2 input=()
  [[ $2 == determinism ]] || input=(--input "$root/demos/playground/volley.txt")
  shift 2
  quietly "$program" --headless "${input[@]}" "$@" --stats "$work/stats.json"
  grep -o '"state_hash": "[0-9a-f]*"' "$work/stats.json"
}

# try_saves PROGRAM TREE TREE: a run that is passed back and forth between two builds ends as one that never stopped.
try_saves() {
  local program=$1 trees=("$2" "$3") step=0 load=() leg length passed whole
  RANDOM=${#program}
  for leg in 0 1 2 3; do
    length=$((1 + RANDOM % 150))
    step=$((step + length))
    passed=$(hash_after "${trees[leg % 2]}" "$program" "${load[@]}" --steps "$length" --save "$work/passed.save")
    whole=$(hash_after release "$program" --steps "$step")
    [[ $passed == "$whole" ]] || die "$program, passed between ${trees[*]}, differs at step $step"
    load=(--load "$work/passed.save")
  done
}

# Khronos' own validator must find no error in what --bake writes.
check_bake() {
  have npm || need npm
  build release
  quietly npm install --prefix "$work" gltf-validator
  local program model count=0
  for program in determinism bounce derby lab playground rollback rope; do
    hash_after release "$program" --steps 300 --bake "$work/$program.glb" >/dev/null
  done
  while read -r model; do
    # Some of the public files are there to be refused.
    "$root/build/release/bin/tactus" info "$model" >/dev/null 2>&1 || continue
    quietly "$root/build/release/bin/tactus" run "$model" --headless --steps 60 \
      --bake "$work/$((++count))-$(basename "$model").glb"
  done < <(find "$root/demos" "$root/tests/fuzz/seeds" "$root/../shared/data" -name '*.gl[tb]*' 2>/dev/null | sort)
  NODE_PATH=$work/node_modules node "$root/scripts/validate-gltf.js" "$work"/*.glb
}

check_threads() {
  local programs program
  mapfile -t programs < <(cd "$root/tests" && grep -rlE '^TEST(_F|_P)?\(.*Thread' . | cut -d/ -f2 | sort -u)
  [[ ${#programs[@]} -gt 0 ]] || die "no test has Thread in its name"
  build_tree tsan sanitize "${programs[*]/%/_tests}" -DTACTUS_SANITIZE=thread
  for program in "${programs[@]}"; do
    TSAN_OPTIONS=halt_on_error=1 "$root/build/tsan/tests/bin/${program}_tests" --gtest_filter='*Thread*' --gtest_brief=1
  done
}

# try_bounce NAME "LINES THAT GET TACTUS" [OPTION...]: builds and runs the README's app outside the checkout.
try_bounce() {
  local project=$work/$1 lines=$2
  shift 2
  mkdir "$project"
  cp "$root/demos/bounce/main.cc" "$project"
  cat >"$project/CMakeLists.txt" <<TEXT
cmake_minimum_required(VERSION 3.25)
project(Bounce CXX)
$lines
add_executable(bounce main.cc)
target_link_libraries(bounce PRIVATE Tactus::tactus)
TEXT
  quietly cmake -S "$project" -B "$project/build" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
  quietly cmake --build "$project/build" -j "$(nproc)"
  grep "command.*/bounce\.dir/" "$project/build/compile_commands.json" | grep -q -e -ffp-contract=off ||
    die "the app was not given -ffp-contract=off"
  expect_run "$project/build/bounce"
}

# expect_run PROGRAM [ARGUMENT...]: it steps, draws and shows the overlay.
expect_run() {
  rm -f "$work/picture.png"
  (cd "$work" && "$@" --headless --steps 120 --debug-tools --screenshot picture.png --stats stats.json)
  grep -Eq '"step": ?120\b' "$work/stats.json" || die "$1 did not run 120 steps"
  [[ -s $work/picture.png ]] || die "$1 drew no picture"
}

# Puts the files of release 0.1 in $work/0.1.
unpack_first_release() {
  need git
  mkdir "$work/0.1"
  git -C "$root" archive "$first_release" | tar -x -C "$work/0.1"
}

# try_first_demos PREFIX: builds the demos of release 0.1, as they were, against an installed copy, and runs them.
try_first_demos() {
  unpack_first_release
  local project=$work/0.1/demos demos=(bounce lab playground rollback rope) demo
  cat >"$project/CMakeLists.txt" <<TEXT
cmake_minimum_required(VERSION 3.25)
project(Demos CXX)
find_package(Tactus 0.1 REQUIRED)
foreach(demo IN ITEMS ${demos[*]})
  add_executable(\${demo} \${demo}/main.cc)
  target_link_libraries(\${demo} PRIVATE Tactus::tactus)
endforeach()
TEXT
  quietly cmake -S "$project" -B "$project/build" -G Ninja "-DCMAKE_PREFIX_PATH=$1"
  quietly cmake --build "$project/build" -j "$(nproc)"
  for demo in "${demos[@]}"; do expect_run "$project/build/$demo"; done
}

check_package() {
  need dpkg-dev file
  build release tactus_command
  quietly cmake --install "$root/build/release" --prefix "$work/first place"
  mv "$work/first place" "$work/moved"
  if grep -rlF -e "$root" -e "first place" "$work"/moved/lib*/cmake; then die "the package is not relocatable"; fi
  try_bounce installed "find_package(Tactus 0.1 REQUIRED)" "-DCMAKE_PREFIX_PATH=$work/moved"
  try_first_demos "$work/moved"

  if cmake -S "$work/installed" -B "$work/missing" "-DCMAKE_PREFIX_PATH=$work/moved" \
    -DCMAKE_IGNORE_PATH=/usr/include/imgui >"$work/missing.log" 2>&1; then
    die "Tactus::tactus was linked without Dear ImGui"
  fi
  grep -q libimgui-dev "$work/missing.log" || die "a missing dependency's message does not name its package"

  "$work/moved/bin/tactus" new "$work/my game" | grep -qF "PREFIX_PATH='$work/moved'" ||
    die "tactus new does not say where Tactus is installed"
  quietly cmake -S "$work/my game" -B "$work/my game/build" -G Ninja "-DCMAKE_PREFIX_PATH=$work/moved"
  quietly cmake --build "$work/my game/build" -j "$(nproc)"
  quietly ctest --test-dir "$work/my game/build" --output-on-failure --no-tests=error
  expect_run "$work/my game/build/my_game"

  quietly cpack --config "$root/build/release/CPackConfig.cmake" -B "$work/cpack"
  dpkg-deb --field "$work"/cpack/tactus_*.deb Depends | grep -q libbullet-dev || die "the .deb lacks its dependencies"
  dpkg-deb --extract "$work"/cpack/tactus_*.deb "$work/root"
  "$work/root/usr/bin/tactus" --version
  try_bounce deb "find_package(Tactus REQUIRED)" "-DCMAKE_PREFIX_PATH=$work/root/usr"
}

check_subproject() {
  need git
  # A repository of the working tree, so that what is checked need not be committed yet.
  local git=(git --git-dir "$work/tactus.git" --work-tree "$root" -c user.name=check -c user.email=check@localhost)
  git init -q --bare -b main "$work/tactus.git"
  "${git[@]}" add -A
  "${git[@]}" commit -q -m "The working tree"
  try_bounce fetched "include(FetchContent)
FetchContent_Declare(Tactus GIT_REPOSITORY file://$work/tactus.git GIT_TAG main)
FetchContent_MakeAvailable(Tactus)" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16
  if grep -E -m1 -e '"file".*/(tests|demos)/' -e ' -W(all|extra|error)' "$work/fetched/build/compile_commands.json"; then
    die "as a subproject, Tactus builds tests or demos or sets warning flags"
  fi
}

hidden() { "$root/scripts/without-graphics.sh" "$@"; }

# try_server NAME OPTION...: builds and runs a program that only simulates, with no graphics on the system.
try_server() {
  local tree=$work/$1
  shift
  quietly hidden cmake -S "$root/tests/package/server" -B "$tree" -G Ninja "$@"
  quietly hidden cmake --build "$tree" -j "$(nproc)" --target server
  hidden "$tree/server"
  hidden "$tree/server" --headless --steps 60
  if hidden cmake "$tree" -DLINK=Tactus::tactus >"$tree.log" 2>&1; then die "Tactus::tactus was linked without graphics"; fi
  grep -q "links Tactus::tactus, which needs graphics" "$tree.log" || die "no clear error: $(<"$tree.log")"
}

check_headless() {
  unshare --map-root-user --mount true || {
    say "there are no private mounts here, so the graphics packages cannot be hidden"
    exit "$skipped"
  }
  build release tactus_command
  quietly cmake --install "$root/build/release" --prefix "$work/full"
  try_server on_full "-DCMAKE_PREFIX_PATH=$work/full"

  local tree=$work/source unity=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16)
  hidden cmake -S "$root" -B "$tree" -G Ninja "${unity[@]}" >"$work/source.log"
  grep -q "cannot find glfw, imgui, egl, glad" "$work/source.log" || die "not all is hidden: $(<"$work/source.log")"
  quietly hidden cmake --build "$tree" -j "$(nproc)" --target tactus_command determinism
  hidden "$tree/bin/determinism"
  quietly hidden cmake --install "$tree" --prefix "$work/bare"
  try_server on_bare "-DCMAKE_PREFIX_PATH=$work/bare"
  try_server parent "-DCHECKOUT=$root" "${unity[@]}"
}

check_compat() {
  need "${clang_packages[@]}" clang-format
  unpack_first_release
  python3 "$root/scripts/api.py" check "$work/0.1" "$root/tests/compat/api_0_1"
  local headers=("$work"/0.1/*/include) source
  for source in "$root"/tests/compat/*_0_1*.cc "$root"/tests/compat/api_0_1/*.cc; do
    g++ -std=c++20 -fsyntax-only -Wno-invalid-offsetof "${headers[@]/#/-I}" "-I$root" -I/usr/include/imgui \
      '-DTACTUS_SOURCE_DIR=""' '-DTACTUS_COMMAND=""' "$source"
  done
}

check_newer() {
  have micromamba || {
    say "micromamba is not installed, so conda-forge's newer dependencies cannot be tried"
    exit "$skipped"
  }
  conda_prefix newer 'bullet-cpp>=3.25' 'glfw>=3.4' 'imgui>=1.92' 'glm>=1' cli11
  need "${test_packages[@]}"
  # conda-forge's libraries need its C++ runtime, and the system's graphics driver needs the system's EGL.
  build_tree newer debug "playground rope app_tests" "${unoptimised[@]}" "-DCMAKE_PREFIX_PATH=$cache/newer" \
    "-DCMAKE_BUILD_RPATH=$cache/newer/lib"
  export __EGL_VENDOR_LIBRARY_DIRS=/usr/share/glvnd/egl_vendor.d
  grep -q "^TACTUS_LIBRARY_imgui:FILEPATH=$cache/newer" "$root/build/newer/CMakeCache.txt" ||
    die "the build did not use conda-forge's libraries"
  expect_run "$root/build/newer/bin/playground"
  expect_run "$root/build/newer/bin/rope"
  "$root/build/newer/tests/bin/app_tests" --gtest_filter='Window.*:Overlay.*' --gtest_brief=1
}

check_docs() { build_reference; }

[[ $# -gt 0 ]] || set -- "${parts[@]}"
for part in "$@"; do
  [[ " ${parts[*]} " == *" $part "* ]] || die "there is no check \"$part\". There are: ${parts[*]}"
done
need "${build_packages[@]}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

summary=()
status=0
for part in "$@"; do
  say "checking $part"
  work=$scratch/$part
  mkdir -p "$work"
  started=$SECONDS
  # Testing a command's status would switch off -e inside it.
  set +e
  (
    set -e
    "check_$part"
  )
  case $? in
    0) result=passed ;;
    "$skipped") result=skipped ;;
    *) result=FAILED status=1 ;;
  esac
  set -e
  summary+=("$part: $result ($((SECONDS - started)) s)")
done
printf '%s\n' "${summary[@]}"
exit "$status"
