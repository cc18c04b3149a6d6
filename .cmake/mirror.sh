#!/usr/bin/env bash
# Lets the toolchain scripts fetch from the mirror that the system's apt uses, without root and without touching the
# system's lists. The script that reads this defines `fail`, and $cache, the folder for its results.

# mirror_of LABEL prints where apt gets this release of that distribution.
mirror_of() {
  # shellcheck disable=SC2016 # apt expands the field.
  apt-get indextargets --format '$(REPO_URI)' "Codename: $codename" "Label: $1" | sed -n 1p
}

# private_apt ARGUMENTS runs apt-get on the source that `use_source` has named. It checks signatures and hashes.
private_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts" \
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o APT::Sandbox::User="$(id -un)" "$@" >&2
}

# use_source TYPE DISTRIBUTION SUITE COMPONENT...
use_source() {
  local type=$1 distribution=$2 mirror
  shift 2
  mirror=$(mirror_of "$distribution")
  [[ $mirror ]] || fail "apt knows no mirror of $distribution. Run apt-get update, or build on $distribution."
  echo "$type [signed-by=/usr/share/keyrings/${distribution,}-archive-keyring.gpg] $mirror $*" >"$work/sources.list"
  private_apt update --error-on=any || fail "$mirror does not answer."
}

# once FOLDER FUNCTION calls the function in a scratch folder, unless the cache holds its result.
# shellcheck disable=SC2154 # The reader sets $cache.
once() {
  [[ -d $cache/$1 ]] && return
  command -v apt-get >/dev/null || fail "it comes from apt, which this system lacks. Build on Debian."
  # shellcheck disable=SC1091 # It is the system's.
  codename=$(. /etc/os-release && echo "$VERSION_CODENAME")
  echo "Downloading into $cache/$1" >&2
  work=$cache/unfinished
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,parts,cache}
  cd "$work" || exit
  "$2"
  cd "$cache" || exit
  rm -rf "$work"
}
