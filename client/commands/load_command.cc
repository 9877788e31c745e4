#include "client/commands/load_command.h"

#include <array>
#include <cstdint>
#include <iostream>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "nlohmann/json.hpp"

#include "client/load/load_requests.h"
#include "console/interrupt_guard.h"
#include "core/base/ranges.h"
#include "core/base/status.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

struct Percentile {
  std::string_view name;
  int64_t per_mille = 0;

  // The least value that at least this share of `ascending` does not exceed.
  double Of(const std::vector<double>& ascending) const {
    return ascending[(per_mille * std::ssize(ascending) - 1) / 1000];
  }
};
constexpr std::array<Percentile, 5> kPercentiles = {
    {{"p50", 500}, {"p90", 900}, {"p99", 990}, {"p99.9", 999}, {"max", 1000}}};

double OkPerSecond(const LoadResult& result) { return Size(result.latencies) / result.seconds; }

void PrintJson(const LoadResult& result) {
  nlohmann::ordered_json json = {{"seconds", result.seconds},
                                 {"okPerSecond", OkPerSecond(result)},
                                 {"latencySeconds", nlohmann::json::object()},
                                 {"statuses", nlohmann::json::object()}};
  for (const auto& [code, outcome] : result.outcomes) {
    json["statuses"][absl::StatusCodeToString(code)] = outcome.count;
  }
  for (const Percentile& percentile : kPercentiles) {
    if (result.latencies.empty()) break;
    json["latencySeconds"][percentile.name] = percentile.Of(result.latencies);
  }
  std::cout << json.dump(2) << '\n';
}

void PrintTable(const LoadResult& result) {
  std::cout << absl::StreamFormat("%-21s%.1f s\n", "time", result.seconds);
  for (const auto& [code, outcome] : result.outcomes) {
    std::cout << absl::StreamFormat("%-21s%d\n", absl::StatusCodeToString(code), outcome.count);
  }
  std::cout << absl::StreamFormat("%-21s%.1f\n", "OK a second", OkPerSecond(result));
  for (const Percentile& percentile : kPercentiles) {
    if (result.latencies.empty()) break;
    std::cout << absl::StreamFormat("latency %-13s%.2f ms\n", percentile.name,
                                    1000 * percentile.Of(result.latencies));
  }
}

}  // namespace

absl::Status RunLoad(const Connection& connection, const std::filesystem::path& folder,
                     const LoadShape& shape, bool as_json) {
  ZR_ASSIGN_OR_RETURN(const std::vector<EncodedCall> calls, ReadLoadRequests(folder));
  ZR_RETURN_IF_ERROR(connection.WaitUntilReady());
  const InterruptGuard guard;
  const LoadResult result = GenerateLoad(connection, calls, shape);
  (as_json ? PrintJson : PrintTable)(result);
  for (const auto& [code, outcome] : result.outcomes) {
    if (code != absl::StatusCode::kOk)
      std::cerr << "First " << Printable(outcome.first_message) << '\n';
  }
  if (result.cancelled > 0)
    std::cerr << "Calls left out, since they were still unanswered: " << result.cancelled << '\n';
  return result.latencies.empty() ? absl::UnavailableError("no call succeeded") : absl::OkStatus();
}

}  // namespace zoneroute
