#include "common/io/networks.hpp"

#include "common/io/native_socket.hpp"
#include "common/io/win32/windows.hpp"

// clang-format off
#include <iphlpapi.h>
// clang-format on

namespace gridfire {

std::vector<LocalNetwork> local_networks() {
  std::vector<IP_ADAPTER_ADDRESSES> buffer;
  ULONG size = 16 << 10;
  ULONG result = ERROR_BUFFER_OVERFLOW;
  while (result == ERROR_BUFFER_OVERFLOW) {
    buffer.resize(size / sizeof buffer[0] + 1);
    result = GetAdaptersAddresses(AF_UNSPEC, GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER,
                                  nullptr, buffer.data(), &size);
  }
  if (result != ERROR_SUCCESS) return {};

  std::vector<LocalNetwork> networks;
  for (const IP_ADAPTER_ADDRESSES* adapter = buffer.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK) continue;
    for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
      const Address address = address_from(entry->Address.lpSockaddr);
      networks.push_back({address, broadcast_address(address, entry->OnLinkPrefixLength)});
    }
  }
  return networks;
}

}  // namespace gridfire
