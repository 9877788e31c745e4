#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"

#include "core/net/address.h"

namespace zoneroute {

// Messages call each by its flag.
struct SecurityOptions {
  std::filesystem::path certificate;
  std::filesystem::path key;
  std::filesystem::path client_authority;  // If set, clients must have a certificate from it.
  std::filesystem::path tokens;
  bool allow_insecure = false;
};

// Fails if TLS is half configured, and if `address` is beyond loopback without both TLS and
// authentication, unless that is allowed.
absl::Status CheckComplete(const SecurityOptions& options, const Address& address);

// The bearer tokens that may call. Thread-safe, but one thread at a time may read the file.
class TokenList {
 public:
  // With no file, anyone may.
  explicit TokenList(std::filesystem::path file) : file_(std::move(file)) {}

  // Fails unless the file holds a token.
  absl::Status Open();
  // A file that has become unusable changes nothing. One that is empty shuts everyone out.
  absl::Status Refresh();

  bool Accepts(std::string_view authorization) const;

 private:
  std::filesystem::path file_;
  mutable std::mutex mutex_;
  std::set<std::string> digests_;  // So that the time of a comparison tells nothing of a token.
};

}  // namespace zoneroute
