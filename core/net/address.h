#pragma once

#include <arpa/inet.h>

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace zoneroute {

// Where to listen or connect. To a listener, port 0 is any free one.
struct Address {
  // Takes HOST:PORT, with an IPv6 host in brackets.
  static absl::StatusOr<Address> Parse(std::string_view text) {
    const size_t colon = text.rfind(':');
    int port = 0;
    if (colon == 0 || colon == std::string_view::npos ||
        !absl::SimpleAtoi(text.substr(colon + 1), &port) || port < 0 || port > 65535) {
      return absl::InvalidArgumentError(
          absl::StrCat("\"", absl::CHexEscape(text), "\" is not HOST:PORT"));
    }
    return Address{std::string(text.substr(0, colon)), port};
  }

  std::string ToString() const { return absl::StrCat(host, ":", port); }

  bool IsLoopback() const {
    in_addr number{};
    if (inet_pton(AF_INET, host.c_str(), &number) == 1)
      return ntohl(number.s_addr) >> 24 == IN_LOOPBACKNET;
    return host == "localhost" || host == "[::1]";
  }

  std::string host;
  int port = 0;
};

}  // namespace zoneroute
