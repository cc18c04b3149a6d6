# shellcheck shell=bash
# A small internet of network namespaces and nftables routers, with no way out. A script that sources this needs root,
# and runs again inside it. The hub's machine is the script's own: 198.51.100.1 and 2001:db8::1.
set -euo pipefail
[[ -n ${IN_NAT_LAB:-} ]] || IN_NAT_LAB=1 exec unshare --net --mount "$0" "$@"

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
PROGRAMS=${PROGRAMS:-$root/build/bin}
# shellcheck source=.ci/common.sh
. "$root/.ci/common.sh"
cd "$root"
make_scratch
hub=198.51.100.1

mkdir -p /run/netns
mount -t tmpfs none /run/netns
ip link set lo up
# A bridge without an address takes the lowest of its ports', so that a new site could cut the others off.
ip link add internet address 02:74:40:00:00:01 type bridge
ip address add "$hub/24" dev internet
ip address add 2001:db8::1/64 dev internet nodad
ip link set internet up
echo 1 >/proc/sys/net/ipv6/conf/all/forwarding

at() { ip netns exec "$@"; }

machine() {
  ip netns add "$1"
  ip -n "$1" link set lo up
  at "$1" sh -c 'echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad'
}

# router NAME LAN_PREFIX cone|symmetric: it lets in only answers, and forgets a flow after 20 s. Like a real one it
# drops what comes for itself, or conntrack would give that port away.
router() {
  ip -n "$1" -batch - <<<"link add lan address 02:74:40:00:00:02 type bridge
    address add $2.1/24 dev lan
    link set lan up"
  at "$1" nft -f - <<END
table inet router {
  chain out { type nat hook postrouting priority srcnat; meta nfproto ipv4 oifname wan masquerade $([[ $3 == cone ]] || echo fully-random); }
  chain through { type filter hook forward priority 0; iifname wan ct state new drop; }
  chain own { type filter hook input priority 0; iifname wan meta l4proto udp ct state new drop; }
}
END
  at "$1" sh -c 'cd /proc/sys/net && echo 1 | tee ipv4/ip_forward >ipv6/conf/all/forwarding &&
    echo 20 | tee netfilter/nf_conntrack_udp_timeout >netfilter/nf_conntrack_udp_timeout_stream'
}

# behind ROUTER NAME LAN_PREFIX NUMBER: adds a machine to a router's network.
behind() {
  machine "$2"
  ip -n "$1" -batch - <<<"link add port$4 type veth peer name wan netns $2
    link set port$4 master lan up"
  ip -n "$2" -batch - <<<"address add $3.$4/24 dev wan
    link set wan up
    route add default via $3.1"
}

# site NAME NUMBER GATEWAY: makes the machine NAME, whose public address is 198.51.100.NUMBER. Its own router is
# NAME-edge, or NAME-home where there are two.
site() {
  local edge=$1-edge
  [[ $3 != open ]] || edge=$1
  machine "$edge"
  ip link add "site$2" type veth peer name wan netns "$edge"
  ip link set "site$2" master internet up
  ip -n "$edge" -batch - <<<"address add 198.51.100.$2/24 dev wan
    link set wan up
    route add default via $hub"
  case $3 in
    cone | symmetric)
      router "$edge" "192.168.$2" "$3"
      behind "$edge" "$1" "192.168.$2" 2
      ;;
    double | carrier)
      router "$edge" "100.64.$2" "$([[ $3 == double ]] && echo cone || echo symmetric)"
      behind "$edge" "$1-home" "100.64.$2" 2
      router "$1-home" "192.168.$2" cone
      behind "$1-home" "$1" "192.168.$2" 2
      ;;
  esac
}

# give_ipv6 NAME NUMBER, for a site with one router, which is then its firewall.
give_ipv6() {
  ip route add "2001:db8:$2::/64" via "2001:db8::$2"
  ip -n "$1-edge" -batch - <<<"address add 2001:db8::$2/64 dev wan
    address add 2001:db8:$2::1/64 dev lan
    route add ::/0 via 2001:db8::1"
  ip -n "$1" -batch - <<<"address add 2001:db8:$2::2/64 dev wan
    route add ::/0 via 2001:db8:$2::1"
  # A new link takes up to a second to come up, and a neighbour that was asked for too early takes another.
  eventually at "$1" curl -s -o /dev/null --max-time 1 'http://[2001:db8::1]:7450/'
}

# slow_down NUMBER MILLISECONDS: adds that much to every round trip between a site and the rest.
# The bridge on the near side must not answer ARP for the hub, or packets would skip the wire.
slow_down() {
  ip -batch - <<<"tuntap add near$1 mode tap
    tuntap add far$1 mode tap
    link add line$1 arp off up type bridge
    link set site$1 master line$1
    link set near$1 master line$1 up
    link set far$1 master internet up"
  "$programs/../tests/bin/slow_wire" "near$1" "far$1" "$2" &
}

# way_between GATEWAY GATEWAY: punching fails if one end makes a port for each peer, and the other filters.
way_between() { [[ $1$2 != *open* && $1$2 =~ symmetric|carrier ]] && echo relayed || echo direct; }

# start_hub PORT: leaves its id in $!.
start_hub() {
  "$programs/gridfire-hub" --port "$1" --data-dir "$scratch/hub" 2>>"$scratch/hub.log" &
}

# start_server MACHINE HUB [FLAG...]
start_server() {
  ip netns exec "$1" "$programs/gridfire-server" --data-dir "$scratch/$1" --bots 0 --damage-scale 0 --name "$1" --hub "${@:2}" \
    </dev/null 2>"$scratch/$1.log" &
}

# link_to MACHINE: waits for the server there to be registered, and prints its link through the hub.
link_to() {
  local link='http://[^ /]*/[0-9A-Z]\{8\}#[^ ]*'
  (eventually grep -q "$link" "$scratch/$1.log") || fail "$(cat "$scratch/$1.log" "$scratch/hub.log")"
  grep -o -m 1 "$link" "$scratch/$1.log"
}
