# shellcheck shell=bash disable=SC2034,SC2154
# What ./dev and check-all.sh share. The caller sets $root to the checkout.

build_packages=(g++ cmake ninja-build ccache mold python3-glad libglm-dev libxxhash-dev libzstd-dev
  libenet-dev libsodium-dev libopenal-dev libsndfile1-dev libfreetype-dev libwebp-dev libdraco-dev libmeshoptimizer-dev
  libbullet-dev libstb-dev nlohmann-json3-dev libglfw3-dev libimgui-dev libcli11-dev
  libegl1-mesa-dev libgl1 libgl1-mesa-dri libx11-dev libgtest-dev libgmock-dev fonts-dejavu-core)
test_packages=(xvfb xdotool)
bench_packages=(libbenchmark-dev libopenscenegraph-dev)
clang_packages=(clang libclang-rt-dev)
qt_packages=(qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins)
clang=(-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++)

# Outside the checkout, so that a fresh clone finds it.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tactus

say() { echo "dev: $*" >&2; }

die() {
  say "$*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

is_cross() { [[ $1 == web || $1 == arm || $1 == windows ]]; }

as_root() { if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi; }

# need PACKAGE...: installs the Debian packages that are missing. Elsewhere, CMake names what it cannot find.
need() {
  have dpkg-query && have apt-get || return 0
  local installed package missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  [[ $EUID -eq 0 ]] || have sudo || die "as root, run: apt-get install ${missing[*]}"
  say "installing ${missing[*]}$([[ $EUID -eq 0 ]] || echo " (with sudo)")"
  as_root apt-get update -qq >&2 || say "some package lists could not be updated"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# conda_prefix NAME PACKAGE...: puts conda-forge's packages in $cache/NAME. Fails, saying so, where it cannot.
conda_prefix() {
  local prefix=$cache/$1
  shift
  [[ ! -f $prefix/.complete ]] || return 0
  if ! have micromamba; then
    say "micromamba is not installed, so going without conda-forge's $*"
    return 1
  fi
  say "installing $* from conda-forge in $prefix"
  micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2 && touch "$prefix/.complete"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

if have ccache; then
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  # Paths are hashed relative to the checkout, so that another clone can use what this one compiled.
  export CCACHE_BASEDIR=$root
fi

# configure PRESET FOLDER [OPTION...]
configure() {
  local preset=$1 tree=$2 linker=()
  shift 2
  if have mold && ! is_cross "$preset"; then linker=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=mold); fi
  quietly cmake -S "$root" --preset "$preset" -B "$tree" "${linker[@]}" "$@"
}

# build PRESET [TARGET...]
build() {
  local tree=$root/build/$1
  [[ -f $tree/build.ninja ]] || configure "$1" "$tree"
  shift
  cmake --build "$tree" -j "$(nproc)" --target "${@:-all}"
}

# build_tree NAME PRESET "TARGET..." [OPTION...]: builds a variant of a preset in build/NAME.
build_tree() {
  local name=$1 preset=$2 targets
  read -ra targets <<<"$3"
  shift 3
  configure "$preset" "$root/build/$name" "$@"
  build "$name" "${targets[@]}"
}

build_reference() {
  need doxygen
  mkdir -p "$root/build/docs"
  (cd "$root" && doxygen docs/Doxyfile)
  say "the reference is $root/build/docs/html/index.html"
}
