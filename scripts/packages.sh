# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that the other scripts need, and how they get them.

build_packages=(
    cmake g++ git ninja-build
    libbenchmark-dev libcli11-dev libfast-float-dev libfmt-dev libjpeg-dev libpng-dev libxxhash-dev
    nlohmann-json3-dev ocl-icd-opencl-dev opencl-headers pocl-opencl-icd
)
peer_packages=(libclblast-dev libopenblas-dev libopencv-imgproc-dev)
test_packages=(dpkg-dev file libgmock-dev libgtest-dev oclgrind openmpi-bin python3-jsonschema python3-skimage)
lint_packages=(clang-format clang-tidy libomp-dev python3-venv shellcheck)
fuzz_packages=(clang libclang-rt-dev libgmock-dev libgtest-dev libomp-dev)

# Installs those of the named packages that are missing. Without apt, it names them and goes on.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. bemap needs its equivalents of: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
