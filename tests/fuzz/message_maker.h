#pragma once

#include <string_view>

#include "google/protobuf/message.h"

namespace zoneroute::fuzz {

// Fills in a request by a byte for each choice. Most bytes give a sound value, and the highest an
// awkward one, so that many requests get past validation, as few mutated wire messages do.
void MakeRequest(std::string_view choices, google::protobuf::Message& request);

}  // namespace zoneroute::fuzz
