#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace zoneroute {

// These ask OpenSSL whether certificates would work at this moment. All texts are in PEM. An error
// gives the cause, in words that may follow the name of the certificates' file.

bool IsKeyOf(const std::string& chain, const std::string& key);

// When the first certificate of a server's chain expires. Fails unless a client that trusts the
// chain can complete a handshake.
absl::StatusOr<absl::Time> CheckServerChain(const std::string& chain, const std::string& key);

// When the last authority of a bundle expires. Bundles often keep old ones, so this fails only if
// none of them is usable.
absl::StatusOr<absl::Time> CheckAuthorities(const std::string& bundle);

}  // namespace zoneroute
