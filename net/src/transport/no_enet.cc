// Built in place of enet_transport.cc where ENet cannot be had.

#include <tactus/core/error.h>
#include <tactus/net/transport.h>

namespace tactus {
namespace {

[[noreturn]] void refuse_udp() {
  fail(
      "this build of Tactus has no ENet, so it cannot host or join a match over UDP. A Transport of the app's own "
      "works");
}

}  // namespace

std::unique_ptr<Transport> listen_on(std::string_view /*address*/) { refuse_udp(); }
std::unique_ptr<Transport> connect_to(std::string_view /*address*/) { refuse_udp(); }

}  // namespace tactus
