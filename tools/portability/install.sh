#!/bin/sh
# Installs what `python -m tools.portability` needs on Debian, and skips what is already there.
# Only qemu, Node.js and the locale sources go into the system; the rest goes into .cache/.
set -eu

PYODIDE=0.28.3

cache=$(cd "$(dirname "$0")" && pwd)/.cache
mkdir -p "$cache"
echo '*' > "$cache/.gitignore"

has() { command -v "$1" > /dev/null; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

system_packages() {
    wanted=
    has qemu-aarch64-static || wanted="$wanted qemu-user-static"
    has npm || wanted="$wanted npm"
    [ -e /usr/share/i18n/locales/tr_TR ] || wanted="$wanted locales"
    [ -n "$wanted" ] || return 0
    as_root apt-get -qq update
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $wanted
}

# Links .cache/pythonX.Y to one from the path or from pyenv, or else to one from conda-forge.
python_version() {
    link=$cache/python$1
    [ ! -x "$link" ] || return 0
    for python in "python$1" "$(pyenv root 2> /dev/null)/versions/$1".*/bin/python; do
        if found=$("$python" -c 'import sys; print(sys._base_executable)' 2> /dev/null); then
            ln -sf "$found" "$link"
            return
        fi
    done
    if ! has micromamba; then
        echo "Python $1 is missing: put it on the path, or install pyenv or micromamba." >&2
        return 1
    fi
    micromamba create --quiet --yes --prefix "$cache/conda$1" --channel conda-forge "python=$1"
    ln -sf "$cache/conda$1/bin/python" "$link"
}

# Debian's own ARM64 Python, unpacked. apt gets private lists, so the system's stay as they are.
arm64_python() {
    [ ! -d "$cache/arm64" ] || return 0
    apt=$cache/apt
    rm -rf "$apt"
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$apt/root"
    touch "$apt/status"
    set -- -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1 -o Dir::Cache="$apt" \
        -o Dir::State::Lists="$apt/lists" -o Dir::State::status="$apt/status"
    apt-get "$@" update
    apt-get "$@" install --download-only --no-install-recommends python3
    for package in "$apt"/archives/*.deb; do dpkg-deb --extract "$package" "$apt/root"; done
    [ -e "$apt/root/lib" ] || ln -s usr/lib "$apt/root/lib"
    mv "$apt/root" "$cache/arm64"
    rm -rf "$apt"
}

pyodide() {
    grep -qs "\"version\": \"$PYODIDE\"" "$cache/node_modules/pyodide/package.json" ||
        npm install --silent --no-save --ignore-scripts --prefix "$cache" "pyodide@$PYODIDE"
}

locale_for() {
    mkdir -p "$cache/locales"
    [ -e "$cache/locales/$1.$2/LC_CTYPE" ] || localedef -i "$1" -f "$2" "$cache/locales/$1.$2"
}

system_packages
for version in 3.11 3.12 3.13; do python_version "$version"; done
arm64_python
pyodide
locale_for tr_TR UTF-8
locale_for de_DE ISO-8859-1
echo "Every leg of the portability check is installed."
