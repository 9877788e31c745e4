#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message.h"

namespace zoneroute {

// A key that the message does not have is an error that names it.
absl::Status ParseProtoJson(std::string_view text, google::protobuf::Message& message);

// Zeros are spelled out, so that scripts find every plain field.
absl::StatusOr<std::string> ToProtoJson(const google::protobuf::Message& message);

}  // namespace zoneroute
