# Checks that a module includes only what its arrow names, and what those may. Takes paths from the project's root.
BEGIN {
  arrow["common/core"] = ""
  arrow["common/map"] = "common/core"
  arrow["common/rules"] = "common/map"
  arrow["common/pilot"] = "common/rules"
  arrow["common/wire"] = "common/core"
  arrow["common/protocol"] = "common/wire common/rules"
  arrow["common/replay"] = "common/protocol"
  arrow["common/net"] = "common/wire"
  arrow["common/hub"] = "common/net"
  arrow["common/io"] = "common/core asio"
  arrow["common/store"] = "common/io"
  arrow["common/dial"] = "common/hub common/io"
  arrow["server/mapfile"] = "common/rules"
  arrow["server/sim"] = "common/rules"
  arrow["server/replicate"] = "server/sim common/protocol"
  arrow["server/room"] = "server/replicate common/net common/pilot"
  arrow["server/host"] = "server/room"
  arrow["server/webrtc"] = "common/net"
  arrow["server/recording"] = "server/room common/replay"
  arrow["server/content"] = "server/mapfile common/protocol common/store"
  arrow["server/maptool"] = "server/content common/protocol"
  arrow["server/db"] = "server/host common/store"
  arrow["server/ops"] = "server/host common/io"
  arrow["server/settings"] = "server/ops common/store common/hub"
  arrow["server/runtime"] = "server/db server/settings server/content server/recording server/webrtc"
  arrow["server/app"] = "server/runtime common/dial"
  arrow["server/hub/core"] = "common/hub server/webrtc"
  arrow["server/hub"] = "server/hub/core server/runtime"
  arrow["client/platform"] = "common/core"
  arrow["client/platform/desktop"] = "client/platform"
  arrow["client/platform/sfml"] = "client/platform/desktop"
  arrow["client/platform/web"] = "client/platform"
  arrow["client/assets"] = "common/rules"
  arrow["client/audio"] = "client/assets client/platform"
  arrow["client/session"] = "common/protocol common/net common/replay"
  arrow["client/scene"] = "client/session client/audio"
  arrow["client/ui/input"] = "client/scene"
  arrow["client/ui/widgets"] = "client/scene"
  arrow["client/ui/hud"] = "client/ui/input client/ui/widgets"
  arrow["client/ui/menus"] = "client/ui/hud common/hub"
  arrow["client/game"] = "client/ui/menus"
  arrow["client/identity"] = "common/net common/store"
  arrow["client/local"] = "client/game client/identity server/host server/content"
  arrow["client/web"] = "client/local client/platform/web client/swarm server/recording"
  arrow["client/desktop"] = "client/local server/runtime common/dial"
  arrow["client/swarm"] = "client/session client/identity common/pilot common/dial"
}

function reaches(from, to,    next_ones, count, i) {
  if (from == to) return 1
  if (!(from in arrow)) return 0
  count = split(arrow[from], next_ones, " ")
  for (i = 1; i <= count; i++) if (reaches(next_ones[i], to)) return 1
  return 0
}

# A folder inside a module is a module too if it has an arrow.
function module_of(path,    parts, inner) {
  split(path, parts, "/")
  inner = parts[1] "/" parts[2] "/" parts[3]
  return inner in arrow ? inner : parts[1] "/" parts[2]
}

function complain(text) {
  print FILENAME ":" FNR ": " text
  failed = 1
}

FNR == 1 {
  module = module_of(FILENAME)
  free = FILENAME ~ /^tests\//
  if (!free && !(module in arrow)) complain(module " has no arrow in .ci/includes.awk")
}

/^[ \t]*#[ \t]*include/ {
  split($0, pieces, /["<>]/)
  path = pieces[2]
  if (path ~ /^(common|server|client|tests)\// && path !~ /\.\./) needed = module_of(path)
  else if ($0 ~ /include[ \t]*"/) { complain("include \"" path "\" by its path from the root"); next }
  else if (path ~ /^asio[.\/]/) needed = "asio"
  else if (path ~ /^(sys|net|netinet|arpa|linux)\/|^(unistd|fcntl|poll|ifaddrs|netdb|malloc|signal|spawn|pthread|windows|winsock2|ws2tcpip)\.h$/) {
    # Addresses are parsed by the C library, and workarounds for SFML live beside it.
    if (!free && FILENAME !~ /^(common\/io\/(posix|win32)\/|client\/platform\/(sfml|desktop)\/|common\/core\/address\.cpp$)/)
      complain("only common/io/posix and win32 may include " path)
    next
  }
  else if (module == "client/game" && path ~ /^(filesystem|fstream|thread|future|cstdio|csignal)$/) {
    complain("client/game is handed its files, threads and sockets, and may not include " path)
    next
  }
  else if (path ~ /^(emscripten|GLES3)\//) {
    if (FILENAME !~ /^client\/(platform\/)?web\//) complain("only client/web and client/platform/web may include " path)
    next
  }
  else if (path ~ /^(SFML|X11|GL)\//) {
    if (FILENAME !~ /^(client|tests\/unit)\/platform\/sfml[\/_]/) complain("only client/platform/sfml may include " path)
    next
  }
  else if (path ~ /^(SDL\.h|ft2build\.h|pango\/)/) {
    if (!free && FILENAME !~ /^client\/platform\/desktop\//) complain("only client/platform/desktop may include " path)
    next
  }
  else next
  if (!free && !reaches(module, needed)) complain(module " may not include " needed)
}

END { exit failed }
