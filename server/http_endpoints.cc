#include "server/http_endpoints.h"

#include <sys/socket.h>

#include <utility>

#include "absl/strings/strip.h"
#include "httplib.h"

namespace zoneroute {

using httplib::Request;
using httplib::Response;

HttpEndpoints::HttpEndpoints(std::function<std::string()> scrape,
                             std::function<Readiness()> readiness)
    : server_(std::make_unique<httplib::Server>()) {
  server_->Get("/metrics", [scrape = std::move(scrape)](const Request&, Response& response) {
    response.set_content(scrape(), "text/plain; version=0.0.4; charset=utf-8");
  });
  server_->Get("/livez", [](const Request&, Response& response) {
    response.set_content("live\n", "text/plain");
  });
  server_->Get("/readyz", [readiness = std::move(readiness)](const Request&, Response& response) {
    const auto [ready, explanation] = readiness();
    response.status = ready ? httplib::OK_200 : httplib::ServiceUnavailable_503;
    response.set_content(explanation + "\n", "text/plain");
  });
  server_->set_payload_max_length(1024);
  // The library's default is SO_REUSEPORT, under which two servers would share a port unawares.
  server_->set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  });
}

HttpEndpoints::~HttpEndpoints() { server_->stop(); }

absl::StatusOr<Address> HttpEndpoints::Listen(Address address) {
  const std::string host(absl::StripSuffix(absl::StripPrefix(address.host, "["), "]"));
  int port = address.port;
  if (port == 0) {
    port = server_->bind_to_any_port(host);
  } else if (!server_->bind_to_port(host, port)) {
    port = -1;
  }
  if (port < 0) {
    return absl::UnavailableError(absl::StrCat("cannot serve metrics on ", address.ToString(),
                                               ": it is in use, or not an address of this host"));
  }
  listener_ = std::jthread([this] { server_->listen_after_bind(); });
  server_->wait_until_ready();
  address.port = port;
  return address;
}

}  // namespace zoneroute
