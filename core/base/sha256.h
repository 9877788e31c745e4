#pragma once

#include <string>
#include <string_view>

namespace zoneroute {

// The digest in lower-case hex, as sha256sum prints it.
std::string Sha256(std::string_view bytes);

}  // namespace zoneroute
