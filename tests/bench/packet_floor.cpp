// What the packets alone cost, with no game: a server that opens each datagram on a 60 Hz tick, and seals one for each
// client thirty times a second. It stays on loopback; its fixed key makes it a yardstick and nothing else.

#include <sodium.h>

#include <cstdio>
#include <string>
#include <thread>

#include "common/io/process.hpp"
#include "common/io/system.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {
namespace {

constexpr std::array<std::uint8_t, 64> zeros{};

void send_sealed(UdpSocket& socket, const Address& to, std::size_t size) {
  std::array<std::uint8_t, zeros.size() + crypto_aead_chacha20poly1305_ietf_ABYTES> sealed{};
  unsigned long long length = 0;
  crypto_aead_chacha20poly1305_ietf_encrypt(sealed.data(), &length, zeros.data(), size, nullptr, 0, nullptr,
                                            zeros.data(), zeros.data());
  socket.send({.remote = to}, ByteView(sealed).first(length));
}

template <class Work>
void on_each_tick(int seconds, Work work) {
  const Instant start = now();
  for (Ticks tick{}; tick < 1s * seconds; ++tick) {
    std::this_thread::sleep_until(start + tick);
    work(static_cast<std::size_t>(tick.count() % 2));
  }
}

void serve_floor(const Address& address, int seconds) {
  UdpSocket socket({.bind = address});
  std::vector<Address> clients;
  std::vector<bool> known(1 << 16);
  const auto open = [&](const Route& route, ByteView datagram) {
    std::array<std::uint8_t, 2048> plain;
    const int forged = crypto_aead_chacha20poly1305_ietf_decrypt(
        plain.data(), nullptr, nullptr, datagram.data(), datagram.size(), nullptr, 0, zeros.data(), zeros.data());
    if (forged != 0 || known[route.remote.port]) return;
    known[route.remote.port] = true;
    clients.push_back(route.remote);
  };
  on_each_tick(seconds, [&](std::size_t half) {
    socket.drain(open);
    for (std::size_t i = half; i < clients.size(); i += 2) send_sealed(socket, clients[i], 64);
  });
}

void load_floor(const Address& address, int seconds, int count) {
  allow_open_files(count + 64);
  std::vector<UdpSocket> sockets;
  sockets.reserve(count);
  for (int i = 0; i < count; ++i) sockets.emplace_back(SocketSettings{.bind = Address::loopback()});
  on_each_tick(seconds, [&](std::size_t half) {
    for (std::size_t i = half; i < sockets.size(); i += 2) {
      sockets[i].drain([](const Route&, ByteView) {});
      send_sealed(sockets[i], address, 16);
    }
  });
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 2 || words.size() > 3 || sodium_init() < 0) {
    std::fputs("usage: packet_floor PORT SECONDS [CLIENTS]\nWith CLIENTS it is the load, and without it the server.\n",
               stderr);
    return 2;
  }
  const auto address = gridfire::Address::loopback(static_cast<std::uint16_t>(std::stoi(words[0])));
  if (words.size() == 2) gridfire::serve_floor(address, std::stoi(words[1]));
  if (words.size() == 3) gridfire::load_floor(address, std::stoi(words[1]), std::stoi(words[2]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "packet_floor: %s\n", error.what());
  return 1;
}
