# shellcheck shell=bash
# Shared by the checks that run real servers. They start in the project's root.
set -euo pipefail
cd "$(dirname "$0")/.."
programs=${PROGRAMS:-$PWD/build/bin}

fail() {
  echo "$0: $*" >&2
  exit 1
}

# Makes $scratch. It goes when the script ends, and so do the script's background jobs.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'jobs -p | xargs -r kill 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
}

# Tries a command for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "gave up waiting for: $*"
    sleep 0.2
  done
}

# Runs a function of the calling script in a network that has only loopback.
in_private_network() {
  export programs scratch
  unshare --net bash -euo pipefail -c "$(declare -f); ip link set lo up; trap 'jobs -p | xargs -r kill; wait' EXIT; $1"
}

# play_on ADDRESS [PROGRAMS]: six players join and stay.
play_on() {
  local report
  eventually "$programs/gridfire-server" status "$1"
  report=$("${2:-$programs}/gridfire-swarm" "$1" --count 6 --seconds 5 --json)
  echo "$report"
  jq -e '.joined == 6 and .dropped == 0 and .decode_errors == 0 and .snapshots_per_s > 0' <<<"$report" >/dev/null
}

need_page() { [[ -s $programs/../share/gridfire/page/index.html ]] || fail "there is no page; ./run web builds it"; }

# serves_page URL [COMMAND...]: the page, its program and the way to a data channel all come from there. The command
# goes before curl.
serves_page() {
  local get=("${@:2}" curl --fail --silent --show-error --compressed --noproxy '*') folder
  eventually "${get[@]}" "$1"
  folder=$("${get[@]}" "$1" | grep -oP 'src="\K[0-9a-f]+(?=/main\.js)')
  "${get[@]}" "$1$folder/gridfire.wasm" --output "$scratch/download"
  file "$scratch/download" | grep WebAssembly >/dev/null
  "${get[@]}" "${1}server.json" | jq -e '.hub or (.webrtc.fingerprint | length == 95)' >/dev/null
}
