#include "server/security.h"

#include <vector>

#include "absl/log/absl_log.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/security/tls_certificate_provider.h"
#include "grpcpp/security/tls_credentials_options.h"
#include "openssl/ssl.h"

#include "core/base/files.h"
#include "core/base/sha256.h"
#include "core/base/status_context.h"
#include "core/base/status_macros.h"
#include "core/formats/token_file.h"

namespace zoneroute {
namespace {

namespace tls = grpc::experimental;
using absl::InvalidArgumentError;

constexpr unsigned kSecondsBetweenReads = 1;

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

absl::Status CheckKeyFits(const SecurityOptions& options) {
  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context(SSL_CTX_new(TLS_server_method()),
                                                             SSL_CTX_free);
  if (SSL_CTX_use_certificate_chain_file(context.get(), options.certificate.c_str()) == 1 &&
      SSL_CTX_use_PrivateKey_file(context.get(), options.key.c_str(), SSL_FILETYPE_PEM) == 1 &&
      SSL_CTX_check_private_key(context.get()) == 1) {
    return absl::OkStatus();
  }
  return InFile(options.key, InvalidArgumentError("is not the key of the certificate"));
}

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> MakeCredentials(
    const SecurityOptions& options, const Address& address) {
  ZR_RETURN_IF_ERROR(CheckComplete(options, address));
  if (options.certificate.empty()) return grpc::InsecureServerCredentials();
  // gRPC would start without them, and fail every handshake.
  for (const std::filesystem::path& file :
       {options.certificate, options.key, options.client_authority}) {
    if (file.empty()) continue;
    ZR_ASSIGN_OR_RETURN(const std::string pem, ReadFile(file));
    if (!absl::StrContains(pem, "-----BEGIN"))
      return InFile(file, InvalidArgumentError("is not in PEM format"));
  }
  const auto files = std::make_shared<tls::FileWatcherCertificateProvider>(
      options.key, options.certificate, options.client_authority, /*spiffe_bundle_map_path=*/"",
      kSecondsBetweenReads);
  ZR_RETURN_IF_ERROR(WithContext("the TLS files are unusable", files->ValidateCredentials()));
  ZR_RETURN_IF_ERROR(CheckKeyFits(options));
  ZR_ASSIGN_OR_RETURN(tls::TlsServerCredentialsOptions settings,
                      tls::TlsServerCredentialsOptions::Create(files));
  if (!options.client_authority.empty()) {
    settings.set_root_certificate_provider(files);
    settings.set_cert_request_type(GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  }
  return tls::TlsServerCredentials(settings);
}

absl::Status TokenList::Open() {
  if (file_.empty()) return absl::OkStatus();
  ZR_RETURN_IF_ERROR(Read());
  return digests_.empty() ? InFile(file_, InvalidArgumentError("holds no token"))
                          : absl::OkStatus();
}

void TokenList::Refresh() {
  if (file_.empty()) return;
  const absl::Status status = Read();
  ABSL_LOG_IF(ERROR, !status.ok() && status != last_read_)
      << "The tokens stay as they were: " << status.message();
  last_read_ = status;
}

absl::Status TokenList::Read() {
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
