#include "server/security/tls_files.h"

#include <utility>
#include <vector>

#include "grpcpp/security/server_credentials.h"
#include "grpcpp/security/tls_certificate_provider.h"
#include "grpcpp/security/tls_credentials_options.h"

#include "core/base/files.h"
#include "core/base/sha256.h"
#include "core/base/status.h"
#include "core/net/tls_library.h"
#include "server/security/tls_check.h"

namespace zoneroute {
namespace {

namespace tls = grpc::experimental;
using absl::InvalidArgumentError;

struct Pem {
  std::string certificate;
  std::string key;
  std::string authority;
};

absl::StatusOr<std::string> ReadPem(const std::filesystem::path& file) {
  if (file.empty()) return "";
  ZR_ASSIGN_OR_RETURN(std::string pem, ReadFile(file));
  if (pem.find("-----END") == std::string::npos)
    return InFile(file, InvalidArgumentError("is not in PEM format"));
  return pem;
}

absl::StatusOr<TlsFiles::Expiries> Check(const Pem& pem, const SecurityOptions& files) {
  if (!IsKeyOf(pem.certificate, pem.key))
    return InFile(files.key, InvalidArgumentError("is not the key of the certificate"));
  TlsFiles::Expiries expiries;
  ZR_ASSIGN_OR_RETURN(expiries["server"],
                      InFile(files.certificate, CheckServerChain(pem.certificate, pem.key)));
  if (pem.authority.empty()) return expiries;
  ZR_ASSIGN_OR_RETURN(expiries["client_ca"],
                      InFile(files.client_authority, CheckAuthorities(pem.authority)));
  return expiries;
}

absl::Status Give(const Pem& pem, tls::InMemoryCertificateProvider& provider) {
  if (!pem.authority.empty()) ZR_RETURN_IF_ERROR(provider.UpdateRoot(pem.authority));
  return provider.UpdateIdentityKeyCertPair(
      std::vector<tls::IdentityKeyOrSignerCertPair>{{pem.key, pem.certificate}});
}

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> TlsFiles::Open() {
  if (options_.certificate.empty()) return grpc::InsecureServerCredentials();
  KeepTlsLibraryAtExit();
  provider_ = std::make_shared<tls::InMemoryCertificateProvider>();
  ZR_RETURN_IF_ERROR(Refresh());
  ZR_ASSIGN_OR_RETURN(tls::TlsServerCredentialsOptions settings,
                      tls::TlsServerCredentialsOptions::Create(provider_));
  if (!options_.client_authority.empty()) {
    settings.set_root_certificate_provider(provider_);
    settings.set_cert_request_type(GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  }
  return tls::TlsServerCredentials(settings);
}

absl::Status TlsFiles::Refresh() {
  if (!provider_) return absl::OkStatus();
  Pem pem;
  ZR_ASSIGN_OR_RETURN(pem.certificate, ReadPem(options_.certificate));
  ZR_ASSIGN_OR_RETURN(pem.key, ReadPem(options_.key));
  ZR_ASSIGN_OR_RETURN(pem.authority, ReadPem(options_.client_authority));
  const std::string digest = Sha256(pem.certificate + pem.key + pem.authority);
  if (digest == digest_) return absl::OkStatus();
  ZR_ASSIGN_OR_RETURN(Expiries expiries, Check(pem, options_));
  ZR_RETURN_IF_ERROR(Give(pem, *provider_));
  digest_ = digest;
  expiries_ = std::move(expiries);
  return absl::OkStatus();
}

}  // namespace zoneroute
