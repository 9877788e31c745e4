// Text in other encodings, token files, and the values of flags.

#include <cmath>

#include "absl/log/absl_check.h"
#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/net/address.h"
#include "io/cells/amounts.h"
#include "io/cells/cell_values.h"
#include "io/text/token_file.h"
#include "tests/fuzz/support.h"
#include "tests/fuzz/targets.h"

namespace zoneroute::fuzz {
namespace {

void ReadValue(std::string_view text) {
  if (const auto address = Address::Parse(text); Accepted(address)) {
    ABSL_CHECK_EQ(Address::Parse(address->ToString())->IsLoopback(), address->IsLoopback());
  }
  if (const auto seconds = ParseDuration(text, kHour); Accepted(seconds))
    ABSL_CHECK(std::isfinite(*seconds));
  if (const auto moment = ParseMoment(text, OrderShownBy(text)); Accepted(moment))
    ABSL_CHECK(std::isfinite(moment->seconds));
  if (const auto day = ParseDate(text, DateOrder::kDayFirst); Accepted(day))
    ABSL_CHECK(ParseDate(absl::FormatCivilTime(*day), DateOrder::kUnknown) == day);
  if (const auto whole = ParseWholeNumber(text); Accepted(whole))
    ABSL_CHECK(ParseNumber(text) == absl::StatusOr<double>(static_cast<double>(*whole)));
}

}  // namespace

bool Settings(std::string_view input) {
  const std::filesystem::path file = Save("tokens", input);
  for (const char* encoding : {"utf-16", "windows-1258", "shift_jis"}) {
    if (const auto text = ReadText(file, encoding); Accepted(text))
      ABSL_CHECK_EQ(text->find('\r'), std::string::npos);
  }
  const auto tokens = ReadTokens(file);
  if (Accepted(tokens)) {
    for (const std::string& token : *tokens) {
      ABSL_CHECK(token.size() >= 16 && input.find(token) != std::string_view::npos);
      ABSL_CHECK_EQ(token, Printable(token));
    }
  }
  for (const std::string_view line : absl::StrSplit(input, '\n')) ReadValue(line);
  return tokens.ok();
}

}  // namespace zoneroute::fuzz
