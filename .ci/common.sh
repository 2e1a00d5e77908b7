# What the legs share. Each leg sources this.

OLDEST_PYTHON=3.11
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() { echo "$*" >&2; exit 1; }

step() { echo "== $* (at ${SECONDS}s)"; }

# Moves to an empty folder outside the checkout, with the last commit cloned into source/.
enter_scratch() {
  scratch=$(mktemp -d -t angels22-ci-XXXXXX)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
  git clone --quiet "$checkout" source
  unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR
  export A22_RECORDINGS=$scratch/recordings
}

require_micromamba() {
  command -v micromamba > /dev/null || fail "micromamba is missing. The newest Python and the" \
    "Windows one come from conda-forge through it; see https://mamba.readthedocs.io to install it."
}

# conda_create FOLDER PACKAGE...
conda_create() {
  require_micromamba
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# dependencies [TABLE KEY] prints a list from pyproject.toml, one requirement a line.
dependencies() {
  python3 - "$checkout/pyproject.toml" "${1:-project}" "${2:-dependencies}" <<'PYTHON'
import sys, tomllib
path, table, key = sys.argv[1:]
print(*tomllib.load(open(path, "rb"))[table][key], sep="\n")
PYTHON
}

# pip_in VENV ARGUMENT...
pip_in() { "$1/bin/python" -m pip --quiet --disable-pip-version-check "${@:2}"; }

# Runs a command, and fails if it prints anything that a user would take for a fault.
cleanly() {
  local log
  log=$(mktemp -p "$scratch")
  "$@" 2>&1 | tee "$log"
  ! grep -Eiq 'error|warning|traceback|fail|fixme|ALSA' "$log" || fail "A stray line from: $*"
}

# FFmpeg must decode the whole film without a complaint, and find picture and sound in it.
check_film() {
  local streams complaints
  complaints=$(ffmpeg -nostdin -v error -xerror -i "$1" -f null - 2>&1) && [ -z "$complaints" ] ||
    fail "$1 does not play: $complaints"
  streams=$(ffprobe -v error -show_entries stream=codec_name,nb_frames -of csv=p=0 "$1" | xargs)
  [[ $streams =~ ^h264,[0-9]{2,}\ aac,[0-9]{2,} ]] || fail "$1 has the wrong streams: $streams"
  echo "$1 plays: $streams"
}

# record_verify_export ENGINE A22...
record_verify_export() {
  local a22=("${@:2}")
  "${a22[@]}" --version | grep "$1 engine"
  cleanly "${a22[@]}" record first-strike --seed 1 --seconds 40 -o flight.a22 --force
  cleanly "${a22[@]}" verify flight.a22
  cleanly "${a22[@]}" export flight.a22 --from 36 --size 640x360 -o flight.mp4 --force
  check_film flight.mp4
}

# with_no_display COMMAND... must fall back to the demo, and leave one film.
with_no_display() {
  rm -rf "$A22_RECORDINGS"
  cleanly "$@"
  check_film "$A22_RECORDINGS"/*.mp4
}

# make_run_in_clone PYTHON WHEEL follows the README in source/. It takes the compiled rules from the
# wheel, which saves compiling them a second time; the leg `pinned` has the Makefile compile them.
make_run_in_clone() {
  local purelib='import sysconfig; print(sysconfig.get_path("purelib"))'
  PIP_ONLY_BINARY=:all: make --silent -C source .venv/dependencies PYTHON="$1"
  # A build in source/ leaves metadata there, which pip would take for an installed copy.
  pip_in source/.venv install --no-deps --no-compile --ignore-installed "$2"
  rm -r "$(cd source && .venv/bin/python -c "$purelib")"/{a22,viewer,flight,replay}
  touch source/.venv/rules
  with_no_display make --no-print-directory -C source run
}
