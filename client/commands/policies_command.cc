#include "client/commands/policies_command.h"

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

#include "client/rpc/proto_json.h"
#include "core/base/status.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

using absl::StrAppend;
using absl::StrCat;

std::string Heading(const v1::PolicyInfo& policy) {
  if (policy.state() == v1::POLICY_STATE_FAILED) return StrCat(policy.name(), ": not loaded");
  return StrCat(policy.name(), ": version ", policy.version(), policy.pinned() ? " (pinned)" : "",
                policy.kind() == v1::POLICY_KIND_TEAM ? ", for teams" : ", for zones",
                policy.shipped() ? ", shipped" : "", ", trained ", policy.trained_at(), ", on ",
                policy.device());
}

std::vector<std::string> Details(const v1::PolicyInfo& policy) {
  if (policy.state() == v1::POLICY_STATE_FAILED) return {policy.last_error()};
  std::vector<std::string> lines;
  const auto& own = policy.default_for_depot_ids();
  if (!own.empty()) lines.push_back(StrCat("Answers for the depots ", absl::StrJoin(own, ", ")));
  if (policy.is_default()) {
    lines.emplace_back(policy.kind() == v1::POLICY_KIND_TEAM
                           ? "Answers for teams whose method uses a policy"
                           : "Answers for any depot that no policy knows");
  }
  if (lines.empty()) lines.emplace_back("Answers only requests that name it");

  std::vector<std::string> yielded;
  std::ranges::set_difference(policy.depot_ids(), own, std::back_inserter(yielded));
  if (!yielded.empty()) {
    lines.push_back(
        StrCat("Knows ", absl::StrJoin(yielded, ", "), ", for which another policy comes first"));
  }
  if (policy.state() == v1::POLICY_STATE_STALE) {
    lines.push_back(StrCat("Stands in for a version that did not load: ", policy.last_error()));
  }
  return lines;
}

std::string AsText(const v1::ListPoliciesResponse& listed) {
  std::string text;
  for (const v1::PolicyInfo& policy : listed.policies()) {
    StrAppend(&text, Printable(Heading(policy)), "\n");
    for (const std::string& line : Details(policy)) StrAppend(&text, "  ", Printable(line), "\n");
  }
  const auto answers_other_depots = [](const v1::PolicyInfo& policy) {
    return policy.is_default() && policy.kind() == v1::POLICY_KIND_ZONES;
  };
  if (std::ranges::none_of(listed.policies(), answers_other_depots)) {
    text +=
        "No policy named generic is loaded, so at a depot that no policy knows, travel time "
        "alone orders the zones.\n";
  }
  return text;
}

}  // namespace

absl::Status RunPolicies(const Connection& connection, bool as_json) {
  ZR_ASSIGN_OR_RETURN(const v1::ListPoliciesResponse listed,
                      connection.Call(&Client::ListPolicies));
  ZR_ASSIGN_OR_RETURN(const std::string text, as_json ? ToProtoJson(listed) : AsText(listed));
  std::cout << text;
  return absl::OkStatus();
}

}  // namespace zoneroute
