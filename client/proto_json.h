#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message.h"

namespace zoneroute {

// The text of a request file, without a byte-order mark.
absl::StatusOr<std::string> ReadRequestFile(const std::filesystem::path& path);

// A key that the message does not have is an error that names it.
absl::Status ParseProtoJson(std::string_view text, google::protobuf::Message& message);

// To standard output. Zeros are spelled out, so that scripts find every plain field.
absl::Status PrintProtoJson(const google::protobuf::Message& message);

}  // namespace zoneroute
