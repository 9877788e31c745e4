#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace zoneroute {

// A key that the message does not have is an error that names it.
absl::Status ReadProtoJson(const std::filesystem::path& path, google::protobuf::Message& message);

// To standard output. Zeros are spelled out, so that scripts find every plain field.
absl::Status PrintProtoJson(const google::protobuf::Message& message);

}  // namespace zoneroute
