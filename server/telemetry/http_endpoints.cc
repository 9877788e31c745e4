#include "server/telemetry/http_endpoints.h"

#include <sys/socket.h>

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <system_error>
#include <utility>

#include "absl/strings/strip.h"
#include "httplib.h"

namespace zoneroute {

using httplib::Request;
using httplib::Response;

// Each connection's thread holds this, since it may outlive the endpoints.
struct HttpEndpoints::Shared {
  httplib::Server server;
  std::atomic<int> connections = 0;
  std::shared_mutex mutex;  // For the next.
  bool is_open = true;      // Whether the functions that the endpoints were given may be called.

  void Get(const std::string& path, std::function<void(Response&)> answer) {
    server.Get(path, [this, answer = std::move(answer)](const Request&, Response& response) {
      const std::shared_lock lock(mutex);
      response.status = is_open ? httplib::OK_200 : httplib::ServiceUnavailable_503;
      if (is_open) answer(response);
    });
  }
};

// The library gives a connection a thread for as long as its caller goes on sending, however
// slowly. In its own pool, probes queue behind such callers, and stopping waits for them.
class HttpEndpoints::ThreadPerConnection final : public httplib::TaskQueue {
 public:
  explicit ThreadPerConnection(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

  // The library closes the connection if this gives false.
  bool enqueue(std::function<void()> serve) override {
    constexpr int kMostConnections = 2048;
    if (shared_->connections >= kMostConnections) return false;
    try {
      std::thread([shared = shared_, serve = std::move(serve)] {
        serve();
        --shared->connections;
      }).detach();
    } catch (const std::system_error&) {  // The process may have no more threads.
      return false;
    }
    ++shared_->connections;
    return true;
  }

  void shutdown() override {}

 private:
  std::shared_ptr<Shared> shared_;
};

HttpEndpoints::HttpEndpoints(std::function<std::string()> scrape,
                             std::function<Readiness()> readiness)
    : shared_(std::make_shared<Shared>()) {
  shared_->Get("/metrics", [scrape = std::move(scrape)](Response& response) {
    response.set_content(scrape(), "text/plain; version=0.0.4; charset=utf-8");
  });
  shared_->Get("/livez", [](Response& response) { response.set_content("live\n", "text/plain"); });
  shared_->Get("/readyz", [readiness = std::move(readiness)](Response& response) {
    const auto [ready, explanation] = readiness();
    if (!ready) response.status = httplib::ServiceUnavailable_503;
    response.set_content(explanation + "\n", "text/plain");
  });
  httplib::Server& server = shared_->server;
  server.new_task_queue = [this] { return new ThreadPerConnection(shared_); };
  server.set_payload_max_length(1024);
  // The library's default is SO_REUSEPORT, under which two servers would share a port unawares.
  server.set_socket_options(
      [](int socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
}

HttpEndpoints::~HttpEndpoints() {
  shared_->server.stop();
  const std::scoped_lock lock(shared_->mutex);
  shared_->is_open = false;
}

absl::StatusOr<Address> HttpEndpoints::Listen(Address address) {
  httplib::Server& server = shared_->server;
  const std::string host(absl::StripSuffix(absl::StripPrefix(address.host, "["), "]"));
  int port = address.port;
  if (port == 0) {
    port = server.bind_to_any_port(host);
  } else if (!server.bind_to_port(host, port)) {
    port = -1;
  }
  if (port < 0) {
    return absl::UnavailableError(absl::StrCat("cannot serve metrics on ", address.ToString(),
                                               ": it is in use, or not an address of this host"));
  }
  listener_ = std::jthread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();
  address.port = port;
  return address;
}

}  // namespace zoneroute
