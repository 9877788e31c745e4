#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "absl/log/initialize.h"
#include "absl/strings/match.h"

#include "client/challenge_command.h"
#include "client/example_command.h"
#include "client/load_command.h"
#include "client/plan_command.h"
#include "client/smoke_command.h"
#include "client/team_command.h"
#include "console/run_main.h"
#include "core/model/limits.h"

namespace zoneroute {
namespace {

// CLI::Range alone lets NaN through.
CLI::Validator Within(double low, double high) {
  const auto refuse_nan = [](const std::string& text) -> std::string {
    return absl::StrContainsIgnoreCase(text, "nan") ? "is not a number" : "";
  };
  return CLI::Range(low, high) & CLI::Validator(refuse_nan, "");
}

class CommandLine {
 public:
  CommandLine() {
    app_.option_defaults()->always_capture_default();
    app_.require_subcommand(1);
    AddPlan();
    AddTeam();
    AddExample();
    AddSmoke();
    AddLoad();
    AddChallenge();
    AddScore();
  }

  int Run(int argc, char** argv) {
    absl::InitializeLog();
    return RunMain(app_, argc, argv, [this] { return chosen_(); });
  }

 private:
  CLI::App& AddCommand(const char* name, const char* help, std::function<absl::Status()> run) {
    return *app_.add_subcommand(name, help)->callback([this, run = std::move(run)] {
      chosen_ = run;
    });
  }

  void AddServerOptions(CLI::App& command) {
    command.add_option("--server", server_.server, "HOST:PORT");
    command.add_option("--timeout", server_.timeout_seconds, "Seconds to wait for each answer")
        ->check(Within(0.001, 86'400));
  }

  void AddFolderOptions(CLI::App& command) {
    command
        .add_option("folder", challenge_.folder,
                    "The challenge's files, with plain, new_ or eval_ names")
        ->required();
    command.add_option("--scores", challenge_.scores, "Also write each route's score to this file");
  }

  void AddPlan() {
    CLI::App& command = AddCommand("plan", "Plan the route in a file", [this] {
      return RunPlan(Connection(server_), request_file_, as_json_);
    });
    command.add_option("file", request_file_, "A PlanRouteRequest in proto JSON")->required();
    command.add_flag("--json", as_json_, "Print the response in proto JSON");
    AddServerOptions(command);
  }

  void AddTeam() {
    CLI::App& command = AddCommand("team", "Choose and plan the stops for a fleet", [this] {
      return RunTeam(Connection(server_), request_file_, team_overrides_, as_json_);
    });
    command
        .add_option("file", request_file_,
                    "A PlanTeamRequest in proto JSON, or an instance in Chao's or Dang's format")
        ->required();
    command.add_flag("--json", as_json_, "Print the response in proto JSON");
    command.add_option("--time-limit", team_overrides_.time_limit_seconds,
                       "Seconds to search, in place of the default effort");
    static const std::map<std::string, v1::TeamMethod> methods = {
        {"search", v1::TEAM_METHOD_SEARCH},
        {"policy", v1::TEAM_METHOD_POLICY},
        {"policy-then-search", v1::TEAM_METHOD_POLICY_THEN_SEARCH}};
    command
        .add_option_function<std::string>(
            "--method",
            [this](const std::string& name) { team_overrides_.method = methods.at(name); },
            "How to plan")
        ->check(CLI::IsMember(methods));
    command.add_option("--policy", team_overrides_.policy, "Use this team policy");
    command.add_option("--samples", team_overrides_.sample_count,
                       "Tours for the policy to draw, beside its greedy one");
    AddServerOptions(command);
  }

  void AddExample() {
    CLI::App& command = AddCommand("example", "Print a generated request", [this] {
      return RunExample(stop_count_, vehicle_count_, seed_);
    });
    command.add_option("--stops", stop_count_, "How many")->check(CLI::Range(0, kMaxLocations - 1));
    command
        .add_option("--vehicles", vehicle_count_,
                    "With any, the request is one for the team command")
        ->check(CLI::Range(0, kMaxVehicles));
    command.add_option("--seed", seed_, "Another seed gives another route");
  }

  void AddSmoke() {
    AddServerOptions(AddCommand("smoke", "Wait for a server, and check that it plans correctly",
                                [this] { return RunSmoke(Connection(server_)); }));
  }

  void AddLoad() {
    CLI::App& command = AddCommand("load", "Measure a server's latency and throughput", [this] {
      return RunLoad(Connection(server_), request_file_, load_, as_json_);
    });
    command.add_option("folder", request_file_, "Requests in proto JSON, or the challenge's files")
        ->required();
    CLI::Option* const rate =
        command.add_option("--rate", load_.rate, "Open loop: calls a second, at random moments")
            ->check(Within(0.001, 100'000));
    command.add_option("--concurrency", load_.concurrency, "Closed loop: calls kept in flight")
        ->check(CLI::Range(1, kMostCallsInFlight))
        ->excludes(rate);
    command.add_option("--seconds", load_.seconds, "For how long to start calls")
        ->check(Within(0.001, 86'400));
    command.add_flag("--json", as_json_, "Print the figures in JSON");
    AddServerOptions(command);
  }

  void AddChallenge() {
    CLI::App& command =
        AddCommand("challenge", "Plan and score routes of the Amazon Last Mile challenge",
                   [this] { return RunChallenge(Connection(server_), challenge_); });
    AddFolderOptions(command);
    command.add_option("--out", challenge_.proposals, "Where to write the proposals");
    command.add_option("--policy", challenge_.policy, "Use this one, not the depot's default");
    command.add_flag("--time-windows", challenge_.time_windows,
                     "Send the packages' windows and service times");
    AddServerOptions(command);
  }

  void AddScore() {
    CLI::App& command =
        AddCommand("score", "Score a proposed_sequences.json by the challenge's rules",
                   [this] { return RunScore(challenge_); });
    AddFolderOptions(command);
    command.add_option("proposals", challenge_.proposals, "The file to score");
  }

  CLI::App app_{"The client for zoneroute-server.", "zoneroute"};
  std::function<absl::Status()> chosen_;
  ConnectionOptions server_;
  ChallengeOptions challenge_;
  TeamOverrides team_overrides_;
  LoadShape load_;
  std::filesystem::path request_file_;
  bool as_json_ = false;
  int stop_count_ = 150;
  int vehicle_count_ = 0;
  uint64_t seed_ = 1;
};

}  // namespace
}  // namespace zoneroute

// NOLINTNEXTLINE(bugprone-exception-escape): only a misdeclared flag throws outside RunMain.
int main(int argc, char** argv) { return zoneroute::CommandLine().Run(argc, argv); }
