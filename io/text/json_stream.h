#pragma once

#include <filesystem>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "rapidjson/document.h"

namespace zoneroute {

using JsonValue = rapidjson::Value;

// Reads a file that holds one JSON object, and calls `visit` on each member in turn. Only that
// member is in memory, so the file may be of any size. Accepts a byte-order mark, and bare NaN and
// Infinity. Stops at the first error, and puts the path and the member's key in front of it.
absl::Status ForEachJsonMember(
    const std::filesystem::path& path,
    absl::FunctionRef<absl::Status(std::string_view key, const JsonValue& value)> visit);

// A whole document. Errors name the line.
absl::StatusOr<rapidjson::Document> ParseJson(std::string_view text);

// Whether text begins as a JSON object does, or an array of arrays or of objects. Comments and a
// Markdown fence may stand above it, so that it is the JSON parser that names them.
bool SeemsJson(std::string_view text);

// `value` must be a string.
inline std::string_view TextOf(const JsonValue& value) {
  return {value.GetString(), value.GetStringLength()};
}

// Null if `parent` is not an object, or the member is absent, null or NaN.
const JsonValue* FindField(const JsonValue& parent, std::string_view key);

// INVALID_ARGUMENT, naming `key`, if the member is missing or of another type.
absl::StatusOr<JsonValue::ConstObject> ObjectField(const JsonValue& parent, std::string_view key);
absl::StatusOr<std::string_view> TextField(const JsonValue& parent, std::string_view key);
absl::StatusOr<double> NumberField(const JsonValue& parent, std::string_view key);

}  // namespace zoneroute
