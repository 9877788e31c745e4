#include "client/proto_json.h"

#include <iostream>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "google/protobuf/json/json.h"

#include "core/base/files.h"
#include "core/base/status_macros.h"

namespace zoneroute {

namespace json = google::protobuf::json;

absl::Status ReadProtoJson(const std::filesystem::path& path, google::protobuf::Message& message) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  // The lenient parser would read null in a matrix as 0, and so make a closed road the quickest.
  const absl::Status status =
      json::JsonStringToMessage(absl::StripPrefix(text, kByteOrderMark), &message,
                                {.allow_legacy_nonconformant_behavior = false});
  const bool about_null = absl::StrContains(status.message(), "null");
  return InFile(
      path, {status.code(), absl::StrCat("not a request in proto JSON: ", status.message(),
                                         about_null ? R"(; for no road, write "Infinity")" : "")});
}

absl::Status PrintProtoJson(const google::protobuf::Message& message) {
  std::string text;
  ZR_RETURN_IF_ERROR(json::MessageToJsonString(
      message, &text, {.add_whitespace = true, .always_print_fields_with_no_presence = true}));
  std::cout << text;
  return absl::OkStatus();
}

}  // namespace zoneroute
