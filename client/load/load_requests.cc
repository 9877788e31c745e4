#include "client/load/load_requests.h"

#include <string>

#include "absl/strings/match.h"
#include "nlohmann/json.hpp"

#include "client/rpc/proto_json.h"
#include "client/rpc/request_builder.h"
#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text_file.h"
#include "io/benchmarks/challenge_folder.h"

namespace zoneroute {
namespace {

using Calls = std::vector<EncodedCall>;

absl::StatusOr<Calls> ReadChallenge(const std::filesystem::path& path) {
  ZR_ASSIGN_OR_RETURN(const ChallengeFolder folder, ChallengeFolder::Open(path));
  Calls calls;
  ZR_RETURN_IF_ERROR(folder.ForEachRoute([&](const ChallengeRoute& route) {
    calls.push_back(Encode(ToRouteRequest(route.spec)));
    return absl::OkStatus();
  }));
  return calls;
}

template <typename Request>
absl::StatusOr<EncodedCall> Parse(std::string_view text) {
  Request request;
  ZR_RETURN_IF_ERROR(ParseProtoJson(text, request));
  return Encode(request);
}

absl::StatusOr<EncodedCall> ReadRequest(const std::filesystem::path& file) {
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadText(file, "UTF-8"));
  const bool is_team =
      nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false).contains("vehicles");
  return InFile(file,
                is_team ? Parse<v1::PlanTeamRequest>(text) : Parse<v1::PlanRouteRequest>(text));
}

}  // namespace

absl::StatusOr<Calls> ReadLoadRequests(const std::filesystem::path& folder) {
  ZR_ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFiles(folder));
  Calls calls;
  if (ChallengeFolder::IsOne(folder)) {
    ZR_ASSIGN_OR_RETURN(calls, ReadChallenge(folder));
  } else {
    for (const std::string& name : names) {
      if (!absl::EndsWithIgnoreCase(name, ".json")) continue;
      ZR_ASSIGN_OR_RETURN(calls.emplace_back(), ReadRequest(folder / name));
    }
  }
  if (!calls.empty()) return calls;
  return InFile(folder, absl::NotFoundError(
                            "holds no request: no .json file, and no route of the challenge"));
}

}  // namespace zoneroute
