#include "core/policy/checkpoint/manifest.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

#include "core/base/ranges.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/policy/features/features.h"

namespace zoneroute {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetworkShape, node_width, pair_width, layers, heads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ZoneIdScheme, words, block_varies, district_varies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConfidenceCurve, intercept, slope)

namespace {

using absl::StrCat;
using Json = nlohmann::json;

struct Architecture {
  PolicyKind kind;
  bool thesis;
  std::string_view name;
  std::string_view feature_set;
};
constexpr std::array<Architecture, 3> kArchitectures = {{
    {PolicyKind::kZones, false, "pointer-network", kFeatureSet},
    {PolicyKind::kZones, true, "glimpse-pointer", kTimeRowsFeatureSet},
    {PolicyKind::kTeam, false, "attention-model", kTeamFeatureSet},
}};

absl::StatusOr<Architecture> SupportedArchitecture(const Json& json) {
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
  return *known;
}

template <typename Names, typename Value>
std::string_view NameIn(const Names& names, Value value) {
  return std::ranges::find(names, value, &Names::value_type::second)->first;
}

template <typename Names, typename Value>
absl::Status ReadNamed(const Json& json, std::string_view key, const Names& names, Value& value) {
  const std::string name = json.at(key);
  const auto found = std::ranges::find(names, name, &Names::value_type::first);
  if (found == names.end()) return absl::DataLossError(StrCat(key, " cannot be ", Quoted(name)));
  value = found->second;
  return absl::OkStatus();
}

absl::StatusOr<ThesisDesign> ReadThesisDesign(const Json& json) {
  const Json& shape = json.at("shape");
  ThesisDesign design{.width = shape.at("width"), .layers = shape.at("layers")};
  ZR_RETURN_IF_ERROR(ReadNamed(shape, "cell", kRecurrentCells, design.cell));
  ZR_RETURN_IF_ERROR(ReadNamed(json, "second_stage", kSecondStages, design.second_stage));
  return design;
}

absl::Status CheckRanges(const Manifest& manifest) {
  const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
  const auto [node_width, pair_width, layers, heads] = manifest.shape;
  if (!within(node_width, 1, 1024) || !within(pair_width, 2, 256) || !within(layers, 0, 16) ||
      !within(heads, 1, node_width) || node_width % heads != 0 || pair_width % 2 != 0) {
    return absl::DataLossError("shape is out of range");
  }
  if (const auto& thesis = manifest.thesis;
      thesis && !(within(thesis->width, 1, ThesisDesign::kMostWidth) &&
                  within(thesis->layers, 1, ThesisDesign::kMostLayers))) {
    return absl::DataLossError("shape is out of range");
  }
  if (const auto& scheme = manifest.id_scheme) {
    const int last_field = std::max(0, Size(scheme->words) - 1);
    if (last_field >= kMaxIdFields || !within(scheme->block_varies, 0, last_field) ||
        !within(scheme->district_varies, 0, last_field) ||
        !std::ranges::all_of(scheme->words, std::ranges::is_sorted)) {
      return absl::DataLossError("id_scheme is out of range or not sorted");
    }
  }
  if (!std::ranges::is_sorted(manifest.depots)) return absl::DataLossError("depots is not sorted");
  return absl::OkStatus();
}

// The library would cut 2.5 down to 2, and wrap a number that is too large.
absl::Status CheckWholeNumbers(const Json& json, std::string_view key, uint64_t most) {
  const auto object = json.find(key);
  if (object == json.end()) return absl::OkStatus();
  for (const Json& value : *object) {
    if (value.is_number() && (!value.is_number_unsigned() || value.get<uint64_t>() > most))
      return absl::DataLossError(StrCat(key, " is out of range: ", value.dump()));
  }
  return absl::OkStatus();
}

absl::StatusOr<Manifest> FromJson(const Json& json) {
  ZR_ASSIGN_OR_RETURN(const Architecture architecture, SupportedArchitecture(json));
  ZR_RETURN_IF_ERROR(CheckWholeNumbers(json, "shape", INT_MAX));
  ZR_RETURN_IF_ERROR(CheckWholeNumbers(json, "id_scheme", INT_MAX));
  ZR_RETURN_IF_ERROR(CheckWholeNumbers(json.at("training"), "seed", UINT64_MAX));
  const Json& training = json.at("training");
  Manifest manifest{.kind = architecture.kind,
                    .shipped = json.at("shipped"),
                    .training_command = training.at("command"),
                    .seed = training.at("seed"),
                    .update_command = json.value("update_command", ""),
                    .update_pin = json.value("update_pin", ""),
                    .scores = json.at("scores"),
                    .golden_outputs = json.value("sample_outputs", std::vector<double>()),
                    .sha256 = json.at("sha256")};
  if (architecture.thesis) {
    ZR_ASSIGN_OR_RETURN(manifest.thesis, ReadThesisDesign(json));
  } else {
    json.at("shape").get_to(manifest.shape);
  }
  if (manifest.kind == PolicyKind::kZones) {
    if (const Json& scheme = json.at("id_scheme"); !scheme.is_null()) {
      manifest.id_scheme = scheme.get<ZoneIdScheme>();
    }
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
      *std::ranges::find_if(kArchitectures, [&](const Architecture& known) {
        return known.kind == manifest.kind && known.thesis == manifest.thesis.has_value();
      });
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
  if (!manifest.update_command.empty()) json["update_command"] = manifest.update_command;
  if (!manifest.update_pin.empty()) json["update_pin"] = manifest.update_pin;
  if (!manifest.golden_outputs.empty()) json["sample_outputs"] = manifest.golden_outputs;
  if (const auto& thesis = manifest.thesis) {
    json["shape"] = {{"width", thesis->width},
                     {"layers", thesis->layers},
                     {"cell", NameIn(kRecurrentCells, thesis->cell)}};
    json["second_stage"] = NameIn(kSecondStages, thesis->second_stage);
  }
  if (manifest.kind == PolicyKind::kZones) {
    json["id_scheme"] = manifest.id_scheme ? Json(*manifest.id_scheme) : Json();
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
