# shellcheck shell=bash disable=SC2154
# Installs the compiler and the libraries of each other target (web, arm and windows), and runs what is built for it.
# It needs common.sh.
# The libraries go in $cache/TARGET, where the toolchain files of cmake/cross look for them.

arm_libraries=(libbullet-dev libbullet3.24 libzstd-dev libzstd1 libenet-dev libenet7 libsodium-dev libsodium23
  libstb-dev libstb0 libimgui-dev libgtest-dev libglfw3-dev libglfw3
  libopenal-dev libopenal1 libsndio7.0 libasound2 libsndfile1-dev libsndfile1 libflac12 libmp3lame0 libmpg123-0 libogg0
  libopus0 libvorbis0a libvorbisenc2 libfreetype-dev libfreetype6 libbrotli1 libpng16-16 zlib1g
  libwebp-dev libwebp7 libdraco-dev libdraco7 libmeshoptimizer-dev libmeshoptimizer2d
  libx11-6 libxcb1 libxau6 libxdmcp6 libbsd0 libmd0)

# What the browser and Windows both build from source.
source_libraries=(bullet libzstd libsodium imgui libsndfile libogg libvorbis freetype libwebp draco meshoptimizer)

# shellcheck disable=SC2016  # The fields are apt's.
debians_servers() {
  apt-get indextargets --format '$(REPO_URI) $(CODENAME) main' 'Identifier: Packages' 'Origin: Debian' 'Component: main' \
    "Codename: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sort -u
}

# private_apt FOLDER "KIND" ARGUMENT...: apt-get, with lists of its own in FOLDER, so that the system's set-up stays as
# it is. KIND is "deb-src" or "deb [arch=NAME]", and the servers are those that the system has for its own release.
private_apt() {
  local folder=$1 kind=$2
  shift 2
  local options=(-qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache" -o APT::Sandbox::User="$(id -un)"
    -o APT::Architectures::=arm64 -o Acquire::Languages=none)
  mkdir -p "$folder/lists/partial" "$folder/cache"
  [[ -n $(debians_servers) ]] || as_root apt-get update -qq >&2
  [[ -n $(debians_servers) ]] || die "apt has no server of Debian's for this release, so the libraries cannot be fetched"
  debians_servers | sed "s/^/$kind /" >"$folder/sources.list"
  quietly apt-get "${options[@]}" update
  (cd "$folder" && quietly apt-get "${options[@]}" "$@")
}

# These are the same on every target.
link_header_libraries() {
  mkdir -p "$1/include"
  ln -sfn -t "$1/include" /usr/include/{glm,xxhash.h,CLI,nlohmann,EGL,KHR}
}

# build_libraries TARGET SOURCE_PACKAGE...
build_libraries() {
  local target=$1 prefix=$cache/$1/usr work=$cache/$1/work
  shift
  need dpkg-dev googletest
  private_apt "$work" deb-src source "$@"
  link_header_libraries "$prefix"
  ln -sfn -t "$prefix/include" /usr/include/stb
  quietly cmake -S "$root/cmake/cross/libraries" -B "$work/build" -G Ninja --toolchain "$root/cmake/cross/$target.cmake" \
    "-DSOURCES=$work" "-DCMAKE_INSTALL_PREFIX=$prefix"
  quietly cmake --build "$work/build" -j "$(nproc)" --target install
}

tools_of_web() {
  need libharfbuzz-bin
  have micromamba || die "the browser's compiler comes from conda-forge, which needs micromamba. Install that first"
  conda_prefix emscripten emscripten=4.0.9
  # The one that comes with that release is too old for it.
  conda_prefix binaryen binaryen=121
  sed -i "s|^BINARYEN_ROOT = .*|BINARYEN_ROOT = '$cache/binaryen'|" "$cache"/emscripten/lib/emscripten-*/.emscripten
}

libraries_of_web() {
  build_libraries web "${source_libraries[@]}"
  # The letters that the overlay asks for, and the commonest of its symbols.
  mkdir -p "$cache/web/usr/share/fonts"
  quietly hb-subset /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf --no-hinting \
    --unicodes=20-24f,370-4ff,2010-205e,2190-2195,2202-221e,2248,2260-2265,25a0-25cf,2605,2606,2660-2667,26a0,2713,2717 --drop-tables=GSUB,GPOS,MATH,kern \
    "--output-file=$cache/web/usr/share/fonts/tactus-overlay.ttf"
}

tools_of_windows() { need g++-mingw-w64-x86-64-posix wine wine64 xvfb xauth; }

libraries_of_windows() {
  build_libraries windows "${source_libraries[@]}" glfw3
  # Only the headers: a program opens OpenAL's DLL when it first plays a sound.
  ln -sfn -t "$cache/windows/usr/include" /usr/include/AL
}

tools_of_arm() { need g++-aarch64-linux-gnu qemu-user; }

# The distribution's own builds, as an Arm machine has them. Its Bullet has fused multiply-adds.
libraries_of_arm() {
  local work=$cache/arm/work package
  private_apt "$work" "deb [arch=arm64]" download "${arm_libraries[@]/%/:arm64}"
  for package in "$work"/*.deb; do dpkg-deb --extract "$package" "$cache/arm"; done
  cp -a "$cache/arm/lib" "$cache/arm/usr"  # zlib is packaged outside /usr.
  link_header_libraries "$cache/arm/usr"
}

# need_target PRESET: all that building with that preset, and running what it builds, takes.
need_target() {
  need "${build_packages[@]}"
  is_cross "$1" || return 0
  have apt-get || die "the libraries for --$1 are made from Debian's packages, so it needs apt-get"
  local recipe stamp=$cache/$1/recipe
  recipe=$({ declare -f "libraries_of_$1" && declare -p arm_libraries source_libraries && cat "$root"/cmake/cross/libraries/*; } | sha256sum)
  "tools_of_$1"
  [[ ! -f $stamp || $(<"$stamp") != "$recipe" ]] || return 0
  say "preparing the libraries for $1 in $cache/$1, once"
  rm -rf "${cache:?}/$1"
  "libraries_of_$1"
  rm -rf "$cache/$1/work"
  echo "$recipe" >"$stamp"
}

# command_of PRESET NAME: the words that run a program of that build, one a line.
command_of() {
  local -A suffix=([web]=.html [windows]=.exe)
  if is_cross "$1"; then printf '%s\n' "$root/cmake/cross/run.sh" "$1"; fi
  echo "$root/build/$1/bin/$2${suffix[$1]:-}"
}

# The page's tests drive Chromium through Playwright, and replay what they download with this system's demos.
need_browser() {
  need chromium
  local node=$cache/emscripten/bin
  [[ -d $cache/playwright/node_modules/playwright-core ]] ||
    PATH=$node:$PATH quietly npm install --prefix "$cache/playwright" playwright-core
  build release playground derby tactus_command
}

# run_tests PRESET [CTEST_FLAG...]
run_tests() {
  local preset=$1
  shift
  need_target "$preset"
  need "${test_packages[@]}"
  [[ $preset != web ]] || need_browser
  build "$preset"
  ctest --test-dir "$root/build/$preset" --output-on-failure --no-tests=error -j "$(nproc)" "$@"
}
