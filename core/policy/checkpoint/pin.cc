#include "core/policy/checkpoint/pin.h"

#include <string>
#include <system_error>

#include "absl/strings/numbers.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text_file.h"

namespace zoneroute {

absl::StatusOr<std::optional<int>> ReadPin(const std::filesystem::path& policy_folder) {
  const std::filesystem::path pin = policy_folder / kPinFile;
  // One that cannot be looked at may be there, and must not let a withdrawn version back.
  if (std::error_code error; !std::filesystem::exists(pin, error) && !error) return std::nullopt;
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadText(pin, "UTF-8"));
  if (int version = 0; absl::SimpleAtoi(text, &version) && version > 0) return version;
  return InFile(pin,
                absl::InvalidArgumentError("must hold the number of a version, and nothing else"));
}

}  // namespace zoneroute
