#include "server/security/security.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

#include "core/base/files.h"
#include "core/base/sha256.h"
#include "core/base/status.h"
#include "io/text/token_file.h"

namespace zoneroute {

using absl::InvalidArgumentError;

absl::Status CheckComplete(const SecurityOptions& options, const Address& address) {
  const bool has_tls = !options.certificate.empty();
  if (has_tls == options.key.empty())
    return InvalidArgumentError("TLS needs both --tls-cert and --tls-key");
  if (!has_tls && !options.client_authority.empty())
    return InvalidArgumentError("--tls-client-ca needs --tls-cert and --tls-key");
  const bool knows_callers = !options.client_authority.empty() || !options.tokens.empty();
  if (address.IsLoopback() || options.allow_insecure || (has_tls && knows_callers))
    return absl::OkStatus();
  return InvalidArgumentError(absl::StrCat(
      address.ToString(),
      " is beyond loopback, and so needs --tls-cert and --tls-key, with --token-file or "
      "--tls-client-ca; or else --allow-insecure"));
}

absl::Status TokenList::Open() {
  ZR_RETURN_IF_ERROR(Refresh());
  if (file_.empty() || !digests_.empty()) return absl::OkStatus();
  return InFile(file_, InvalidArgumentError("holds no token"));
}

absl::Status TokenList::Refresh() {
  if (file_.empty()) return absl::OkStatus();
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> tokens, ReadTokens(file_));
  std::set<std::string> digests;
  for (const std::string& token : tokens) digests.insert(Sha256(token));
  const std::scoped_lock lock(mutex_);
  digests_ = std::move(digests);
  return absl::OkStatus();
}

bool TokenList::Accepts(std::string_view authorization) const {
  constexpr std::string_view kScheme = "Bearer ";
  if (file_.empty()) return true;
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return false;
  const std::string digest =
      Sha256(absl::StripAsciiWhitespace(authorization.substr(kScheme.size())));
  const std::scoped_lock lock(mutex_);
  return digests_.contains(digest);
}

}  // namespace zoneroute
