# Sourced by ./dev. Each function installs what one kind of work lacks, into the user's cache folder.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/neuron-lab"
# On Windows, conda keeps its programs in Library/bin, and Python in Scripts.
export PATH="$tools/conda/bin:$tools/conda/Library/bin:$tools/bin:$tools/trunk/bin:$tools/trunk/Library/bin:$PATH:$PWD/node_modules/.bin"
TRUNK_VERSION=0.21.14

have() { command -v "$1" >/dev/null; }

conda_forge() {
  local folder=$1 && shift
  have micromamba && micromamba create --yes --quiet --prefix "$tools/$folder" --channel conda-forge "$@"
}

debian() {
  have apt-get || return 1
  local as_root=sudo
  [ "$(id -u)" != 0 ] || as_root=
  $as_root apt-get update && $as_root apt-get install --yes --no-install-recommends "$@"
}

# Takes one program out of an archive on its makers' release page, and keeps it only if it runs here.
released() {
  local program=$1 address=$2 folder status=0
  folder=$(mktemp -d) && mkdir -p "$tools/bin"
  curl --fail --silent --location --connect-timeout 5 --output "$folder/archive" "$address" &&
    (cd "$folder" && if [[ $address == *.zip ]]; then unzip -q archive; else tar -xzf archive; fi) &&
    program=$(find "$folder" -type f \( -name "$program" -o -name "$program.exe" \)) &&
    "$program" --version >/dev/null && mv "$program" "$tools/bin/" || status=1
  rm -rf "$folder"
  return $status
}

# These programs run for a few seconds, so optimising them would cost more than it saves.
compiled() {
  CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --root "$tools" "$@"
}

trunk_program() {
  local platform=$1 ending=tar.gz
  [[ $platform != *windows* ]] || ending=zip
  have trunk ||
    released trunk "https://github.com/trunk-rs/trunk/releases/download/v$TRUNK_VERSION/trunk-$platform.$ending" ||
    conda_forge trunk "trunk=$TRUNK_VERSION" ||
    # Without --locked, since the libdeflate that Trunk pins does not compile with GCC 16.
    compiled "trunk@$TRUNK_VERSION"
}

# It must have exactly the version of the library. conda-forge has none.
bindgen_program() {
  local platform=${1/x86_64-unknown-linux-gnu/x86_64-unknown-linux-musl} version
  version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    released wasm-bindgen "https://github.com/wasm-bindgen/wasm-bindgen/releases/download/$version/wasm-bindgen-$version-$platform.tar.gz" ||
    compiled --locked "wasm-bindgen-cli@$version" --bin wasm-bindgen
}

toolchain() {
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]; then
    rustup target add wasm32-unknown-unknown || conda_forge conda rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
    hash -r
  fi
  local platform packages trunk
  platform=$(rustc --print host-tuple)
  { [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --include=dev; } &
  packages=$!
  trunk_program "$platform" &
  trunk=$!
  cargo fetch --locked --quiet
  bindgen_program "$platform"
  wait "$packages"
  wait "$trunk"
  hash -r
}

# Debian's Chromium brings the libraries that it needs, and Playwright's own does not. The tests also need a
# wide font, and run in WebKit where Debian's packages give it.
browsers() {
  have chromium || have chromium-browser || have google-chrome || debian chromium || playwright install chromium
  if have dpkg && ! dpkg --status webkit2gtk-driver xvfb xauth fonts-dejavu-core >/dev/null 2>&1; then
    debian webkit2gtk-driver xvfb xauth fonts-dejavu-core || echo "WebKit could not be installed." >&2
  fi
}

# The programs that the widget is tested inside. Without micromamba, only the Python ones are installed.
hosts() {
  export PATH="$tools/hosts/bin:$tools/hosts/Library/bin:$tools/hosts/Scripts:$tools/python/bin:$tools/python/Scripts:$PATH"
  if have micromamba; then
    compgen -G "$tools/hosts/conda-meta/sphinx-*" >/dev/null ||
      conda_forge hosts quarto firefox actionlint mkdocs mkdocs-material sphinx jupyterlab
  elif [ ! -d "$tools/python" ] || ! have sphinx-build; then
    { python3 -m venv "$tools/python" && hash -r && pip install --quiet mkdocs mkdocs-material sphinx jupyterlab; } ||
      echo "MkDocs, Sphinx and Jupyter could not be installed." >&2
  fi
  export CONDA_PREFIX="$tools/hosts"
  for script in "$tools"/hosts/etc/conda/activate.d/*.sh; do [ ! -f "$script" ] || . "$script"; done
}

# The programs that check the exported models. They need a Python that Marabou is built for.
checkers() {
  export NEURON_LAB_CHECKERS="$tools/checkers/bin/python"
  cmp -s tests/checkers/requirements.txt "$tools/checkers/requirements.txt" && return
  conda_forge checkers python=3.11 pip || python3 -m venv "$tools/checkers"
  "$NEURON_LAB_CHECKERS" -m pip install --quiet --requirement tests/checkers/requirements.txt &&
    cp tests/checkers/requirements.txt "$tools/checkers/" || echo "ONNX Runtime and Marabou could not be installed." >&2
}
