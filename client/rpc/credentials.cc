#include "client/rpc/credentials.h"

#include <string>
#include <utility>
#include <vector>

#include "grpcpp/security/credentials.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/net/address.h"
#include "core/net/tls_library.h"
#include "io/text/token_file.h"

namespace zoneroute {

absl::StatusOr<ClientOptions> WithCredentials(ClientOptions options, const CredentialFiles& files) {
  grpc::SslCredentialsOptions pem;
  bool uses_tls = files.tls;
  for (const auto& [file, text] : {std::pair(&files.authority, &pem.pem_root_certs),
                                   {&files.certificate, &pem.pem_cert_chain},
                                   {&files.key, &pem.pem_private_key}}) {
    if (file->empty()) continue;
    ZR_ASSIGN_OR_RETURN(*text, ReadFile(*file));
    if (text->empty()) return InFile(*file, absl::InvalidArgumentError("is empty"));
    uses_tls = true;
  }
  if (uses_tls) {
    KeepTlsLibraryAtExit();
    options.credentials = grpc::SslCredentials(pem);
  }
  if (files.tokens.empty()) return options;

  if (!uses_tls && !Address::Parse(options.server).value_or(Address()).IsLoopback()) {
    return absl::InvalidArgumentError(
        "a token is not sent beyond loopback in plain text; add --tls");
  }
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> tokens, ReadTokens(files.tokens));
  if (tokens.empty()) return InFile(files.tokens, absl::InvalidArgumentError("holds no token"));
  options.bearer_token = tokens.front();
  return options;
}

}  // namespace zoneroute
