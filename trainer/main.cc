#include <filesystem>
#include <iostream>
#include <span>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

#include "console/progress_bar.h"
#include "console/run_main.h"
#include "core/base/status_macros.h"
#include "core/training/train_team_policy.h"
#include "core/training/train_zone_policy.h"

namespace zoneroute {
namespace {

class ConsoleObserver final : public TrainingObserver {
 public:
  void OnProgress(std::string_view task, double done) override { bar_.Show(task, done); }
  void OnNews(std::string_view line) override {
    bar_.Hide();
    std::cerr << line << '\n';
  }

 private:
  ProgressBar bar_;
};

struct Flags {
  std::string kind = "zones";
  std::string device = "auto";
  std::string data_folder;
  int validation_days = 2;
  int batches_per_epoch = 1000;
  TrainingOptions options;
};

absl::StatusOr<TrainedPolicy> Train(const Flags& flags) {
  ConsoleObserver observer;
  if (flags.kind == "team")
    return TrainTeamPolicy(flags.batches_per_epoch, flags.options, observer);
  ZR_ASSIGN_OR_RETURN(const ChallengeFolder data, ChallengeFolder::Open(flags.data_folder));
  return TrainZonePolicy(data, flags.validation_days, flags.options, observer);
}

absl::Status TrainAndReport(Flags flags) {
  ZR_ASSIGN_OR_RETURN(flags.options.device, SelectDevice(flags.device));
  flags.options.only_if_quicker = flags.device == "auto";
  ZR_ASSIGN_OR_RETURN(const TrainedPolicy trained, Train(flags));
  std::cout << "Wrote " << (flags.options.policy_folder / absl::StrCat(trained.version)).string()
            << "\nOn the held-back " << (flags.kind == "team" ? "problems" : "days") << ":\n";
  for (const auto& [name, value] : trained.manifest.scores) {
    std::cout << absl::StreamFormat("  %-20s %.4g\n", name, value);
  }
  return absl::OkStatus();
}

// A flag of the other kind would be ignored in silence.
void CheckFlagsSuitKind(const CLI::App& app, const std::string& kind) {
  const auto refuse = [&](const char* name) {
    if (app.count(name) > 0) throw CLI::ValidationError(name, "has no use with --kind " + kind);
  };
  if (kind == "team") {
    refuse("data");
    refuse("--validation-days");
  } else {
    refuse("--batches");
    if (app.count("data") == 0) throw CLI::RequiredError("data");
  }
}

int Main(int argc, char** argv) {
  CLI::App app("Trains a policy. If it is killed, run it again to resume.", "zoneroute-train");
  app.option_defaults()->always_capture_default();
  Flags flags;
  TrainingOptions& options = flags.options;
  app.add_option("data", flags.data_folder,
                 "For zones: a folder of routes in the challenge's JSON files");
  app.add_option("--out", options.policy_folder,
                 "The policy's folder, such as policies/mine; a version is added to it")
      ->required();
  app.add_option("--kind", flags.kind,
                 "Order zones as the drivers in the data do, or plan a team, which needs no data")
      ->check(CLI::IsMember({"zones", "team"}));
  app.add_option("--epochs", options.epochs, "Passes over the routes, or rounds of batches")
      ->check(CLI::Range(1, 10'000));
  app.add_option("--validation-days", flags.validation_days,
                 "For zones: how many of the last days to hold back for measuring and calibration")
      ->check(CLI::Range(1, 10'000));
  app.add_option("--batches", flags.batches_per_epoch,
                 "For a team: how many batches of generated problems make an epoch")
      ->check(CLI::Range(1, 1'000'000));
  app.add_option("--seed", options.seed, "The same seed and data give the same weights on the CPU");
  app.add_option("--device", flags.device, "Where to train; auto takes the quicker")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  app.add_flag("--shipped", options.shipped,
               "Mark the policy as one that comes with zoneroute, and so yields to a user's own");
  app.callback([&] { CheckFlagsSuitKind(app, flags.kind); });
  return RunMain(app, argc, argv, [&] {
    options.command =
        absl::StrCat(app.get_name(), " ", absl::StrJoin(std::span(argv, argc).subspan(1), " "));
    return TrainAndReport(flags);
  });
}

}  // namespace
}  // namespace zoneroute

// NOLINTNEXTLINE(bugprone-exception-escape): only a misdeclared flag throws outside RunMain.
int main(int argc, char** argv) { return zoneroute::Main(argc, argv); }
