# Sourced by the other scripts. Changes to the top of the checkout.
# shellcheck shell=bash
set -euo pipefail
variant=
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CCACHE_BASEDIR=$PWD # so that checkouts share what they have compiled
export CCACHE_DEPEND=1     # so that a miss does not run the preprocessor twice

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 2
}

# A compiler on every core and no more: a device compiler can take a gigabyte.
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
jobs=${jobs//[[:space:]]/}
[[ $jobs =~ ^[1-9][0-9]*$ ]] || fail "CMAKE_BUILD_PARALLEL_LEVEL is \"$jobs\", and must be a positive number"

# Installs those of the named Debian or Ubuntu packages that are missing.
need_packages() {
  command -v apt-get >/dev/null || { echo "Assuming that the equivalents of these are installed: $*"; return; }
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing the missing packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_tool NAME PACKAGES... installs conda-forge's packages in build/tools/NAME, unless they are there.
need_tool() {
  [[ ! -e build/tools/$1/installed ]] || return 0
  command -v micromamba >/dev/null || fail "this needs micromamba, to install $1 with"
  echo "Installing $1 in build/tools" >&2
  micromamba create --quiet --yes --prefix "$PWD/build/tools/$1" --override-channels --channel conda-forge "${@:2}" >&2 ||
    fail "micromamba could not install ${*:2}"
  touch "build/tools/$1/installed"
}

# In build/tools/python. gdb is there since Debian 12's cannot call an object's operator().
need_python() {
  need_tool python python=3.13 'numpy>=2.3' nanobind pybind11 scikit-build-core dlpack pytest pip 'gdb>=16'
}

# Sets $backend from what the user typed.
read_backend() {
  backend=${1,,}
  backend=${backend//[[:space:]]/}
  [[ $backend =~ ^(serial|openmp|sim|cuda|hip)$ ]] || fail "there is no back end \"$1\"; choose serial, openmp, sim, cuda or hip"
}

# Installs what $backend needs and configures its preset in build/$backend, or in build/$variant if that is set.
# Arguments go to CMake.
configure() {
  need_packages g++ cmake ninja-build ccache
  case $backend in
    sim) need_packages libboost-context-dev ;;
    hip) need_packages clang-19 clang-tools-19 lld-19 libamdhip64-dev librocprim-dev rocm-device-libs libomp-15-dev ;;
    cuda) command -v nvcc >/dev/null || [[ -x /usr/local/cuda/bin/nvcc || ${CUDAToolkit_ROOT:-} ]] ||
      fail "the cuda back end needs NVIDIA's CUDA Toolkit, 12.4 or later, with nvcc on PATH" ;;
  esac
  cmake --preset "$backend" -B "build/${variant:-$backend}" --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "$@" >/dev/null
}

# The same, with every optional component. cuDNN and NCCL are left out, since the CUDA Toolkit does not have them.
configure_all() {
  local options=(-DWeft_ENABLE_{LINALG,DISTRIBUTED}"=ON")
  need_packages libopenmpi-dev openmpi-bin
  if command -v micromamba >/dev/null; then # Debian 12's DLPack is too old
    need_tool dlpack dlpack
    options+=("-Ddlpack_ROOT=$PWD/build/tools/dlpack")
  fi
  case $backend in
    cuda) options+=(-DWeft_ENABLE_{CUBLAS,CUFFT}"=ON") ;;
    hip) ;;
    *)
      need_packages libopenblas-dev libfftw3-dev libdnnl-dev ocl-icd-opencl-dev pocl-opencl-icd
      options+=(-DWeft_ENABLE_{OPENBLAS,FFTW,ONEDNN,OPENCL_PLUGIN}"=ON")
      ;;
  esac
  configure "${options[@]}" "$@"
}

build() {
  cmake --build "build/${variant:-$backend}" --parallel "$jobs" "$@"
}
