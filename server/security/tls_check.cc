#include "server/security/tls_check.h"

#include <algorithm>
#include <ctime>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "openssl/err.h"
#include "openssl/pem.h"
#include "openssl/ssl.h"

#include "core/base/status.h"

namespace zoneroute {
namespace {

using absl::InvalidArgumentError;
using absl::StrCat;

template <typename Object, auto Free>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;
using Certificate = Owned<X509, X509_free>;
using Certificates = std::vector<Certificate>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using Context = Owned<SSL_CTX, SSL_CTX_free>;
using Session = Owned<SSL, SSL_free>;

// Every object of the reader's kind, up to the first that is damaged.
template <typename Owner, typename Reader>
std::vector<Owner> Decode(const std::string& pem, Reader read) {
  const Owned<BIO, BIO_free> bytes(BIO_new_mem_buf(pem.c_str(), -1));
  std::string no_password;
  std::vector<Owner> objects;
  while (Owner object{read(bytes.get(), nullptr, nullptr, no_password.data())})
    objects.push_back(std::move(object));
  return objects;
}

absl::StatusOr<Certificates> DecodeCertificates(const std::string& pem) {
  const absl::Cleanup clearer = ERR_clear_error;
  Certificates certificates = Decode<Certificate>(pem, PEM_read_bio_X509);
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
    return InvalidArgumentError("holds a damaged certificate");
  if (certificates.empty()) return InvalidArgumentError("holds no certificate");
  return certificates;
}

Key DecodeKey(const std::string& pem) {
  const absl::Cleanup clearer = ERR_clear_error;
  std::vector<Key> keys = Decode<Key>(pem, PEM_read_bio_PrivateKey);
  return keys.empty() ? Key() : std::move(keys.front());
}

absl::Status Unusable(std::string_view cause) {
  return InvalidArgumentError(StrCat("holds a certificate that OpenSSL will not use: ", cause));
}

absl::Status LastError() {
  const char* reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  return Unusable(reason != nullptr ? reason : "the handshake fails");
}

absl::Time ToTime(const ASN1_TIME* time) {
  std::tm fields{};
  ASN1_TIME_to_tm(time, &fields);
  return absl::FromTM(fields, absl::UTCTimeZone());
}

// When it expires, unless it is outside its dates now.
absl::StatusOr<absl::Time> CheckDates(const Certificate& certificate) {
  const auto refuse = [](std::string_view fault, absl::Time time) {
    return InvalidArgumentError(
        StrCat("holds a certificate that ", fault,
               absl::FormatTime(" %Y-%m-%d %H:%M:%S UTC", time, absl::UTCTimeZone())));
  };
  const absl::Time start = ToTime(X509_get0_notBefore(certificate.get()));
  const absl::Time end = ToTime(X509_get0_notAfter(certificate.get()));
  if (absl::Now() < start) return refuse("is not valid until", start);
  if (absl::Now() > end) return refuse("expired at", end);
  return end;
}

// A trial handshake cannot check this, because its client may lack the issuer.
absl::Status CheckSignature(const Certificate& certificate) {
  constexpr int kLeastBits = 80;  // Of OpenSSL's lowest security level, which SHA-1 is below.
  int bits = kLeastBits;
  X509_get_signature_info(certificate.get(), nullptr, nullptr, &bits, nullptr);
  if (bits >= kLeastBits || X509_self_signed(certificate.get(), 0) == 1) return absl::OkStatus();
  return Unusable("its signature is too weak");
}

// OpenSSL also checks here that its key is strong enough.
absl::Status AddToChain(const Certificate& certificate, const Context& context) {
  return SSL_CTX_add1_chain_cert(context.get(), certificate.get()) == 1 ? absl::OkStatus()
                                                                        : LastError();
}

absl::StatusOr<Context> ServerWith(const Certificates& chain, const Key& key) {
  Context server(SSL_CTX_new(TLS_server_method()));
  if (SSL_CTX_use_certificate(server.get(), chain.front().get()) != 1 ||
      SSL_CTX_use_PrivateKey(server.get(), key.get()) != 1) {
    return LastError();
  }
  for (size_t issuer = 1; issuer < chain.size(); ++issuer)
    ZR_RETURN_IF_ERROR(AddToChain(chain[issuer], server));
  return server;
}

Context ClientTrusting(const Certificates& chain) {
  Context client(SSL_CTX_new(TLS_client_method()));
  X509_STORE* trusted = SSL_CTX_get_cert_store(client.get());
  X509_STORE_set_flags(trusted, X509_V_FLAG_PARTIAL_CHAIN);  // The root is often left out.
  for (const Certificate& certificate : chain) X509_STORE_add_cert(trusted, certificate.get());
  SSL_CTX_set_verify(client.get(), SSL_VERIFY_PEER, nullptr);
  return client;
}

absl::Status HandshakeInMemory(const Context& client_context, const Context& server_context) {
  constexpr int kMostRounds = 16;
  const Session client(SSL_new(client_context.get()));
  const Session server(SSL_new(server_context.get()));
  BIO* client_end = nullptr;
  BIO* server_end = nullptr;
  BIO_new_bio_pair(&client_end, 0, &server_end, 0);
  SSL_set_bio(client.get(), client_end, client_end);
  SSL_set_bio(server.get(), server_end, server_end);
  for (int round = 0; round < kMostRounds && ERR_peek_error() == 0; ++round) {
    if (SSL_connect(client.get()) == 1) return absl::OkStatus();
    if (ERR_peek_error() == 0) SSL_accept(server.get());
  }
  const absl::Status failure = LastError();
  const auto verdict = SSL_get_verify_result(client.get());
  return verdict == X509_V_OK ? failure : Unusable(X509_verify_cert_error_string(verdict));
}

}  // namespace

absl::StatusOr<absl::Time> CheckServerChain(const std::string& chain, const std::string& key) {
  ZR_ASSIGN_OR_RETURN(const Certificates certificates, DecodeCertificates(chain));
  absl::Time first_expiry = absl::InfiniteFuture();
  for (const Certificate& certificate : certificates) {
    ZR_ASSIGN_OR_RETURN(const absl::Time expiry, CheckDates(certificate));
    ZR_RETURN_IF_ERROR(CheckSignature(certificate));
    first_expiry = std::min(first_expiry, expiry);
  }
  ZR_ASSIGN_OR_RETURN(const Context server, ServerWith(certificates, DecodeKey(key)));
  ZR_RETURN_IF_ERROR(HandshakeInMemory(ClientTrusting(certificates), server));
  return first_expiry;
}

bool IsKeyOf(const std::string& chain, const std::string& key) {
  const absl::Cleanup clearer = ERR_clear_error;
  const Certificates certificates = Decode<Certificate>(chain, PEM_read_bio_X509);
  const Key decoded = DecodeKey(key);
  return !certificates.empty() && decoded &&
         X509_check_private_key(certificates.front().get(), decoded.get()) == 1;
}

absl::StatusOr<absl::Time> CheckAuthorities(const std::string& bundle) {
  ZR_ASSIGN_OR_RETURN(const Certificates authorities, DecodeCertificates(bundle));
  const Context context(SSL_CTX_new(TLS_server_method()));
  absl::Status first_fault;
  absl::Time last_expiry = absl::InfinitePast();
  for (const Certificate& authority : authorities) {
    const absl::StatusOr<absl::Time> expiry = CheckDates(authority);
    const absl::Status status = expiry.ok() ? AddToChain(authority, context) : expiry.status();
    if (status.ok()) last_expiry = std::max(last_expiry, *expiry);
    first_fault.Update(status);
  }
  if (last_expiry == absl::InfinitePast()) return first_fault;
  return last_expiry;
}

}  // namespace zoneroute
