#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

#include "server/security/security.h"

namespace grpc {
class ServerCredentials;
namespace experimental {
class InMemoryCertificateProvider;
}
}  // namespace grpc

namespace zoneroute {

// Keeps the server's credentials in step with their files. gRPC's own watcher would load a
// certificate that has expired or whose key has yet to arrive, and then fail every handshake.
class TlsFiles {
 public:
  // Of the "server" certificate and the "client_ca", where they are in use.
  using Expiries = std::map<std::string, absl::Time>;

  explicit TlsFiles(SecurityOptions options) : options_(std::move(options)) {}

  // Plain text if there is no certificate. Fails if the files are unusable.
  absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> Open();
  // Files that are unusable, or that do not fit together, change nothing.
  absl::Status Refresh();

  const Expiries& expiries() const { return expiries_; }

 private:
  SecurityOptions options_;
  std::shared_ptr<grpc::experimental::InMemoryCertificateProvider> provider_;
  std::string digest_;  // Of the files that are in use.
  Expiries expiries_;
};

}  // namespace zoneroute
