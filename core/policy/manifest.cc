#include "core/policy/manifest.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/policy/features.h"

namespace zoneroute {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetworkShape, node_width, pair_width, layers, heads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ZoneIdScheme, words, block_varies, district_varies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConfidenceCurve, intercept, slope)

namespace {

using absl::StrCat;
using Json = nlohmann::json;

constexpr std::string_view kArchitecture = "pointer-network";

absl::Status CheckSupported(const Json& json) {
  const Json& format = json.at("format_version");
  if (format != kCheckpointFormat) {
    return absl::FailedPreconditionError(StrCat("format_version is ", format.get<double>(),
                                                ", but this zoneroute reads up to ",
                                                kCheckpointFormat, "; upgrade it"));
  }
  for (const auto& [key, known] :
       {std::pair("architecture", kArchitecture), std::pair("feature_set", kFeatureSet)}) {
    if (const std::string found = json.at(key); found != known) {
      return absl::FailedPreconditionError(
          StrCat(key, " is ", Quoted(found), ", but this zoneroute knows only ", Quoted(known)));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckRanges(const Manifest& manifest) {
  const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
  const auto [node_width, pair_width, layers, heads] = manifest.shape;
  if (!within(node_width, 1, 1024) || !within(pair_width, 2, 256) || !within(layers, 0, 16) ||
      !within(heads, 1, node_width) || node_width % heads != 0 || pair_width % 2 != 0) {
    return absl::DataLossError("shape is out of range");
  }
  const ZoneIdScheme& scheme = manifest.id_scheme;
  const int fields = Size(scheme.words);
  if (!within(fields, 1, kMaxIdFields) || !within(scheme.block_varies, 0, fields - 1) ||
      !within(scheme.district_varies, 0, fields - 1) ||
      !std::ranges::all_of(scheme.words, std::ranges::is_sorted)) {
    return absl::DataLossError("id_scheme is out of range or not sorted");
  }
  if (!std::ranges::is_sorted(manifest.depots)) return absl::DataLossError("depots is not sorted");
  return absl::OkStatus();
}

absl::StatusOr<Manifest> FromJson(const Json& json) {
  ZR_RETURN_IF_ERROR(CheckSupported(json));
  const Json& training = json.at("training");
  Manifest manifest{.shape = json.at("shape"),
                    .id_scheme = json.at("id_scheme"),
                    .depots = json.at("depots"),
                    .confidence = json.at("confidence"),
                    .shipped = json.at("shipped"),
                    .training_command = training.at("command"),
                    .seed = training.at("seed"),
                    .scores = json.at("scores"),
                    .sha256 = json.at("sha256")};
  const std::string finished_at = training.at("finished_at");
  if (!absl::ParseTime(absl::RFC3339_full, finished_at, &manifest.trained_at, nullptr)) {
    return absl::DataLossError(
        StrCat("finished_at is not an RFC 3339 time: ", Quoted(finished_at)));
  }
  ZR_RETURN_IF_ERROR(CheckRanges(manifest));
  return manifest;
}

}  // namespace

std::string EncodeManifest(const Manifest& manifest) {
  const Json json = {
      {"format_version", kCheckpointFormat},
      {"architecture", kArchitecture},
      {"feature_set", kFeatureSet},
      {"shape", manifest.shape},
      {"id_scheme", manifest.id_scheme},
      {"depots", manifest.depots},
      {"confidence", manifest.confidence},
      {"shipped", manifest.shipped},
      {"training",
       {{"command", manifest.training_command},
        {"seed", manifest.seed},
        {"finished_at",
         absl::FormatTime(absl::RFC3339_sec, manifest.trained_at, absl::UTCTimeZone())}}},
      {"scores", manifest.scores},
      {"sha256", manifest.sha256},
  };
  // The command may hold a path that is not UTF-8.
  return json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

absl::StatusOr<Manifest> DecodeManifest(std::string_view text) {
  try {
    return FromJson(Json::parse(text));
  } catch (const Json::exception& error) {
    return absl::DataLossError(Printable(error.what()));
  }
}

}  // namespace zoneroute
