#pragma once

#include <string>
#include <string_view>

namespace zoneroute {

// The form in which zone and depot ids are compared: Unicode NFKC, case folded, with no
// surrounding space. Bytes that are not UTF-8 come back unchanged.
std::string FoldId(std::string_view id);

// `text` with broken UTF-8, control characters and invisible marks escaped, so that it cannot steer
// a terminal, start a new line in a log, or reverse the text around it.
std::string Printable(std::string_view text);

// Printable text in quotes, cut short if it is long. For naming a user's value in a message.
std::string Quoted(std::string_view text);

}  // namespace zoneroute
