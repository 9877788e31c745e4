#include "core/policy/manifest.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

#include "core/base/ranges.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/policy/features.h"
#include "core/policy/team/team_features.h"

namespace zoneroute {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetworkShape, node_width, pair_width, layers, heads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ZoneIdScheme, words, block_varies, district_varies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConfidenceCurve, intercept, slope)

namespace {

using absl::StrCat;
using Json = nlohmann::json;

struct Architecture {
  PolicyKind kind;
  std::string_view name;
  std::string_view feature_set;
};
constexpr std::array<Architecture, 2> kArchitectures = {{
    {PolicyKind::kZones, "pointer-network", kFeatureSet},
    {PolicyKind::kTeam, "attention-model", kTeamFeatureSet},
}};

absl::StatusOr<PolicyKind> SupportedKind(const Json& json) {
  const Json& format = json.at("format_version");
  if (format != kCheckpointFormat) {
    return absl::FailedPreconditionError(StrCat("format_version is ", format.get<double>(),
                                                ", but this zoneroute reads up to ",
                                                kCheckpointFormat, "; upgrade it"));
  }
  const std::string name = json.at("architecture");
  const auto* const known = std::ranges::find(kArchitectures, name, &Architecture::name);
  if (known == kArchitectures.end()) {
    return absl::FailedPreconditionError(
        StrCat("architecture is ", Quoted(name), ", which this zoneroute does not know"));
  }
  if (const std::string found = json.at("feature_set"); found != known->feature_set) {
    return absl::FailedPreconditionError(
        StrCat("feature_set is ", Quoted(found), ", but this zoneroute knows only ",
               Quoted(known->feature_set), "; train the policy with this version"));
  }
  return known->kind;
}

absl::Status CheckRanges(const Manifest& manifest) {
  const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
  const auto [node_width, pair_width, layers, heads] = manifest.shape;
  if (!within(node_width, 1, 1024) || !within(pair_width, 2, 256) || !within(layers, 0, 16) ||
      !within(heads, 1, node_width) || node_width % heads != 0 || pair_width % 2 != 0) {
    return absl::DataLossError("shape is out of range");
  }
  if (manifest.kind != PolicyKind::kZones) return absl::OkStatus();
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
  ZR_ASSIGN_OR_RETURN(const PolicyKind kind, SupportedKind(json));
  const Json& training = json.at("training");
  Manifest manifest{.kind = kind,
                    .shape = json.at("shape"),
                    .shipped = json.at("shipped"),
                    .training_command = training.at("command"),
                    .seed = training.at("seed"),
                    .scores = json.at("scores"),
                    .sha256 = json.at("sha256")};
  if (kind == PolicyKind::kZones) {
    json.at("id_scheme").get_to(manifest.id_scheme);
    json.at("depots").get_to(manifest.depots);
    json.at("confidence").get_to(manifest.confidence);
  }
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
  const Architecture& architecture =
      *std::ranges::find(kArchitectures, manifest.kind, &Architecture::kind);
  Json json = {
      {"format_version", kCheckpointFormat},
      {"architecture", architecture.name},
      {"feature_set", architecture.feature_set},
      {"shape", manifest.shape},
      {"shipped", manifest.shipped},
      {"training",
       {{"command", manifest.training_command},
        {"seed", manifest.seed},
        {"finished_at",
         absl::FormatTime(absl::RFC3339_sec, manifest.trained_at, absl::UTCTimeZone())}}},
      {"scores", manifest.scores},
      {"sha256", manifest.sha256},
  };
  if (manifest.kind == PolicyKind::kZones) {
    json["id_scheme"] = manifest.id_scheme;
    json["depots"] = manifest.depots;
    json["confidence"] = manifest.confidence;
  }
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
