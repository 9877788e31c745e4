// libFuzzer's entry points. The first argument is --target=NAME, which libFuzzer ignores.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/strings/strip.h"

#include "core/base/random.h"
#include "core/base/ranges.h"
#include "tests/fuzz/targets.h"

namespace {

const zoneroute::fuzz::Target* chosen = nullptr;

constexpr std::string_view kDigits = "0123456789.";
constexpr auto kAwkwardValues = std::to_array<std::string_view>({"0",
                                                                 "-1",
                                                                 "-0",
                                                                 "0.5",
                                                                 "1e-320",
                                                                 "1e9",
                                                                 "1e13",
                                                                 "1e308",
                                                                 "-1e308",
                                                                 "1e999",
                                                                 "NaN",
                                                                 "Infinity",
                                                                 "null",
                                                                 "true",
                                                                 "[]",
                                                                 "{}",
                                                                 "\"\"",
                                                                 "",
                                                                 "24",
                                                                 "60",
                                                                 "90",
                                                                 "180",
                                                                 "2048",
                                                                 "9999",
                                                                 "65536",
                                                                 "2147483647",
                                                                 "-2147483648",
                                                                 "4294967297",
                                                                 "9223372036854775807",
                                                                 "18446744073709551615",
                                                                 "99999999999999999999999"});

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  using zoneroute::fuzz::kTargets;
  const std::string_view name = absl::StripPrefix(*argc > 1 ? (*argv)[1] : "", "--target=");
  chosen = std::ranges::find(kTargets, name, &zoneroute::fuzz::Target::name);
  ABSL_QCHECK(chosen != kTargets.end()) << "--target must name a folder of tests/fuzz/inputs";
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  chosen->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t most);

// Now and then it replaces a whole number, which libFuzzer's own edits seldom do in valid text.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t most, unsigned seed) {
  zoneroute::Random random(seed);
  std::string text(bytes, bytes + size);
  const size_t digit = text.find_first_of(kDigits, random.Between(0, zoneroute::Size(text)));
  if (digit == std::string::npos || random.Chance(0.75)) return LLVMFuzzerMutate(bytes, size, most);
  const size_t begin = text.find_last_not_of(kDigits, digit) + 1;
  text.replace(begin, text.find_first_not_of(kDigits, digit) - begin,
               kAwkwardValues[random.Below(zoneroute::Size(kAwkwardValues))]);
  return text.copy(reinterpret_cast<char*>(bytes), most);
}
