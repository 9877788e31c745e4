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
#include "core/training/train_policy.h"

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

absl::Status Train(const std::filesystem::path& data_folder, std::string_view device,
                   TrainingOptions options) {
  ZR_ASSIGN_OR_RETURN(options.device, SelectDevice(device));
  ZR_ASSIGN_OR_RETURN(const ChallengeFolder data, ChallengeFolder::Open(data_folder));
  ConsoleObserver observer;
  observer.OnNews(absl::StrCat("Training on the ", NameOf(options.device), " device"));
  ZR_ASSIGN_OR_RETURN(const TrainedPolicy trained, TrainPolicy(data, options, observer));

  std::cout << "Wrote " << (options.policy_folder / absl::StrCat(trained.version)).string()
            << "\nOn the held-back days:\n";
  for (const auto& [name, value] : trained.manifest.scores) {
    std::cout << absl::StreamFormat("  %-20s %.4g\n", name, value);
  }
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  CLI::App app("Trains a zone policy to imitate drivers. If it is killed, run it again to resume.",
               "zoneroute-train");
  app.option_defaults()->always_capture_default();
  std::string data_folder;
  std::string out;
  std::string device = "auto";
  TrainingOptions options;
  app.add_option("data", data_folder, "A folder of routes in the challenge's JSON files")
      ->required();
  app.add_option("--out", out,
                 "The policy's folder, such as policies/mine; a version is added to it")
      ->required();
  app.add_option("--epochs", options.epochs, "Passes over the routes")
      ->check(CLI::Range(1, 10'000));
  app.add_option("--validation-days", options.validation_days,
                 "How many of the last days to hold back for measuring and calibration")
      ->check(CLI::Range(1, 10'000));
  app.add_option("--seed", options.seed, "The same seed and data give the same weights on the CPU");
  app.add_option("--device", device, "Where to train")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  app.add_flag("--shipped", options.shipped,
               "Mark the policy as one that comes with zoneroute, and so yields to a user's own");
  return RunMain(app, argc, argv, [&] {
    options.policy_folder = out;
    options.command =
        absl::StrCat(app.get_name(), " ", absl::StrJoin(std::span(argv, argc).subspan(1), " "));
    return Train(data_folder, device, options);
  });
}

}  // namespace
}  // namespace zoneroute

// NOLINTNEXTLINE(bugprone-exception-escape): only a misdeclared flag throws outside RunMain.
int main(int argc, char** argv) { return zoneroute::Main(argc, argv); }
