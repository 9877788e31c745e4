#include "client/rpc/proto_json.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/json/json.h"

#include "core/base/status.h"

namespace zoneroute {

namespace json = google::protobuf::json;

absl::Status ParseProtoJson(std::string_view text, google::protobuf::Message& message) {
  // The lenient parser would read null in a matrix as 0, and so make a closed road the quickest.
  const absl::Status status =
      json::JsonStringToMessage(text, &message, {.allow_legacy_nonconformant_behavior = false});
  // Protobuf varies the spaces in its messages on purpose.
  std::string cause(status.message());
  absl::RemoveExtraAsciiWhitespace(&cause);
  const bool about_cell = absl::StrContains(cause, ".seconds[");
  return {status.code(),
          absl::StrCat("not a request in proto JSON: ", cause,
                       about_cell ? R"(; for no road, write "Infinity" in quotes)" : "")};
}

absl::StatusOr<std::string> ToProtoJson(const google::protobuf::Message& message) {
  std::string text;
  ZR_RETURN_IF_ERROR(json::MessageToJsonString(
      message, &text, {.add_whitespace = true, .always_print_fields_with_no_presence = true}));
  return text;
}

}  // namespace zoneroute
