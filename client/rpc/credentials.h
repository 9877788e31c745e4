#pragma once

#include <filesystem>

#include "absl/status/statusor.h"

#include "client/library/zoneroute/client.h"

namespace zoneroute {

// Any of the first four turns TLS on.
struct CredentialFiles {
  bool tls = false;
  std::filesystem::path authority;  // Without it, the system's own.
  std::filesystem::path certificate;
  std::filesystem::path key;
  std::filesystem::path tokens;  // The first is used.
};

// Refuses to send a token beyond loopback in plain text.
absl::StatusOr<ClientOptions> WithCredentials(ClientOptions options, const CredentialFiles& files);

}  // namespace zoneroute
