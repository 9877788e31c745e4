#include "server/tls_files.h"

#include <vector>

#include "grpcpp/security/server_credentials.h"
#include "grpcpp/security/tls_certificate_provider.h"
#include "grpcpp/security/tls_credentials_options.h"
#include "openssl/pem.h"

#include "core/base/files.h"
#include "core/base/sha256.h"
#include "core/base/status_context.h"
#include "core/base/status_macros.h"
#include "core/base/tls_library.h"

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

template <typename Object>
auto Decode(const std::string& pem, Object* (*read)(BIO*, Object**, pem_password_cb*, void*),
            void (*release)(Object*)) {
  const std::unique_ptr<BIO, int (*)(BIO*)> bytes(BIO_new_mem_buf(pem.c_str(), -1), BIO_free);
  std::string no_password;
  return std::unique_ptr<Object, void (*)(Object*)>(
      read(bytes.get(), nullptr, nullptr, no_password.data()), release);
}

bool KeyFits(const Pem& pem) {
  const auto certificate = Decode(pem.certificate, PEM_read_bio_X509, X509_free);
  const auto key = Decode(pem.key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  return certificate && key && X509_check_private_key(certificate.get(), key.get()) == 1;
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
  if (!KeyFits(pem))
    return InFile(options_.key, InvalidArgumentError("is not the key of the certificate"));
  tls::InMemoryCertificateProvider trial;
  ZR_RETURN_IF_ERROR(trial.UpdateRoot(pem.certificate));  // It is not valid with none.
  ZR_RETURN_IF_ERROR(Give(pem, trial));
  ZR_RETURN_IF_ERROR(WithContext("the TLS files are unusable", trial.ValidateCredentials()));
  digest_ = digest;
  return Give(pem, *provider_);
}

}  // namespace zoneroute
