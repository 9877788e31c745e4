#include "client/proto_json.h"

#include <iostream>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/json/json.h"

#include "core/base/files.h"
#include "core/base/status_macros.h"

namespace zoneroute {

namespace json = google::protobuf::json;

absl::StatusOr<std::string> ReadRequestFile(const std::filesystem::path& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  ZR_ASSIGN_OR_RETURN(std::string text, ReadFile(path));
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

absl::Status ParseProtoJson(std::string_view text, google::protobuf::Message& message) {
  // The lenient parser would read null in a matrix as 0, and so make a closed road the quickest.
  const absl::Status status =
      json::JsonStringToMessage(text, &message, {.allow_legacy_nonconformant_behavior = false});
  const bool about_null = absl::StrContains(status.message(), "null");
  return {status.code(), absl::StrCat("not a request in proto JSON: ", status.message(),
                                      about_null ? R"(; for no road, write "Infinity")" : "")};
}

absl::Status PrintProtoJson(const google::protobuf::Message& message) {
  std::string text;
  ZR_RETURN_IF_ERROR(json::MessageToJsonString(
      message, &text, {.add_whitespace = true, .always_print_fields_with_no_presence = true}));
  std::cout << text;
  return absl::OkStatus();
}

}  // namespace zoneroute
