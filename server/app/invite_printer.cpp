#include "server/app/invite_printer.hpp"

#include "server/ops/report.hpp"
#include "server/runtime/invitation.hpp"

namespace gridfire {
namespace {

std::string with_password(const InvitePrinter& invite_printer, Invite invite) {
  invite.password = invite_printer.settings.host.password;
  return invite.to_string();
}

void tell_parent(const InvitePrinter& invite_printer, const JsonFields& report) {
  if (invite_printer.managed) print_line(json_line(report));
}

}  // namespace

void InvitePrinter::invite() const {
  const PublicKey& key = identity.key.public_key;
  const std::vector<Invitation> invitations = invitations_for(settings, bound, key, local_networks());
  for (const std::string& advice : hosting_advice(settings, bound, invitations.front())) {
    log.write(Severity::info, "advice", advice);
  }
  for (const Invitation& invitation : invitations) log.write(Severity::info, "invite", describe(invitation));
  tell_parent(*this, {{"event", "ready"},
                      {"port", std::int64_t{bound.port}},
                      {"invite", with_password(*this, invitations.front().invite)},
                      {"local_invite", with_password(*this, {address_from_inside(bound).ip_string(), bound.port, key})},
                      {"admin_token", identity.admin_token}});
}

void InvitePrinter::tell_of_router(const RouterPort::Outcome& outcome) const {
  const std::optional<Address> outer = Address::parse(outcome.outer_address);
  if (outer && !outer->is_private()) {
    const Invite from_outside{outer->ip_string(), bound.port, identity.key.public_key};
    log.info("upnp", "The router has opened UDP port {}", bound.port);
    log.write(Severity::info, "invite", describe({InviteReach::internet, from_outside}));
    tell_parent(*this, {{"event", "invite"}, {"invite", with_password(*this, from_outside)}});
    return;
  }
  const std::string message =
      outer ? "The router is itself behind another, so the internet cannot reach this server"
            : fmt::format("UPnP failed: {}. For friends on the internet, forward UDP port {} in the router's settings",
                          outcome.problem, bound.port);
  log.write(Severity::warning, "upnp", message);
  tell_parent(*this, {{"event", "notice"}, {"message", message}});
}

}  // namespace gridfire
