#include "trainer/flags.h"

#include <array>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"

#include "console/table_flags.h"

namespace zoneroute {
namespace {

using enum TrainerTask;

constexpr std::array<std::pair<std::string_view, TrainerTask>, 4> kKinds = {
    {{"zones", kZones}, {"thesis", kThesis}, {"generic", kGeneric}, {"team", kTeam}}};

// The headings of --help, which also say where a flag applies.
constexpr const char* kTraining = "Training";
constexpr const char* kOnRoutes = "Training on routes";
constexpr const char* kForZones = "For --kind zones";
constexpr const char* kForTable = "For a CSV file";
constexpr const char* kForThesis = "For --kind thesis";
constexpr const char* kForGeneric = "For --kind generic";
constexpr const char* kForTeam = "For --kind team";

bool Applies(std::string_view group, TrainerTask task) {
  if (group == kTraining) return task != kUpdate;
  if (group == kOnRoutes) return task == kZones || task == kThesis;
  if (group == kForZones) return task == kZones;
  if (group == kForTable) return ReadsRoutes(task);
  if (group == kForThesis) return task == kThesis;
  if (group == kForGeneric) return task == kGeneric;
  return group != kForTeam || task == kTeam;
}

int UsualEpochs(TrainerTask task) { return task == kThesis || task == kGeneric ? 30 : 12; }

void DeclareTableFlags(CLI::App& app, DeliveryLog::Options& log) {
  app.option_defaults()->group(kForTable);
  app.add_option(
      "--matrices", log.matrices,
      "Travel times in JSON, by route, origin and destination; without, they are estimated");
  AddTableFlags(app, log.table);
  app.add_flag("--skip-bad-rows", log.skip_bad_rows, "Report them, and go on without them");
}

void DeclareThesisFlags(CLI::App& app, ThesisSettings& thesis) {
  app.option_defaults()->group(kForThesis);
  AddChoice(app, "--cell", kRecurrentCells, thesis.design.cell, "The decoder's recurrent cell");
  AddChoice(app, "--reward", kRewards, thesis.reward, "What the actor and critic learn from");
  AddChoice(app, "--second-stage", kSecondStages, thesis.design.second_stage,
            "How each zone's stops are ordered");
  app.add_option("--width", thesis.design.width, "Of the embedding and the decoder")
      ->check(CLI::Range(1, ThesisDesign::kMostWidth));
  app.add_option("--layers", thesis.design.layers, "Of the decoder")
      ->check(CLI::Range(1, ThesisDesign::kMostLayers));
  app.add_option("--dropout", thesis.dropout, "After each of those")->check(CLI::Range(0.0, 0.9));
  app.add_option("--batch-size", thesis.batch_size, "Routes in a step")->check(CLI::Range(1, 4096));
  app.add_option("--learning-rate", thesis.learning_rate, "Adam's")->check(CLI::Range(1e-8, 1.0));
}

void Settle(const CLI::App& app, TrainerFlags& flags) {
  const bool updates = app.count("--update") > 0;
  if (updates) flags.task = kUpdate;
  const std::string task =
      updates ? "--update" : absl::StrCat("--kind ", app.get_option("--kind")->as<std::string>());
  for (const CLI::Option* option : app.get_options()) {
    // What the environment sets is there for every task.
    if (option->count() == 0 || !EnvironmentValue(*option).empty()) continue;
    if (!Applies(option->get_group(), flags.task) ||
        (option->get_positional() && !ReadsRoutes(flags.task))) {
      throw CLI::ValidationError(option->get_name(), "has no use with " + task);
    }
    if (option->get_group() == kForTable && std::filesystem::is_directory(flags.data)) {
      throw CLI::ValidationError(option->get_name(), "is for a CSV file, not a folder");
    }
  }
  if (ReadsRoutes(flags.task) && app.count("data") == 0) throw CLI::RequiredError("data");
  if (app.count("--epochs") == 0) flags.options.epochs = UsualEpochs(flags.task);
  flags.options.memory = MemoryBudget::Of(flags.gigabytes);
}

}  // namespace

void DeclareFlags(CLI::App& app, TrainerFlags& flags) {
  TrainingOptions& options = flags.options;
  app.option_defaults()->always_capture_default();
  app.add_option("data", flags.data,
                 "A CSV file of past deliveries, or a folder of routes in the challenge's files");
  app.add_option("--out", options.policy_folder,
                 "The policy's folder, such as policies/mine; a version is added to it")
      ->required();
  app.add_flag("--update", "Only add the routes to the policy's history, and keep its weights");
  app.add_flag("--force", options.force,
               "Install the version even if it is worse than the one that it replaces, or leaves "
               "routes out");
  app.add_option("--memory", flags.gigabytes, "The most memory to use, in GB")
      ->check(CLI::Range(MemoryBudget::kLeastGigabytes, 1024));

  app.option_defaults()->group(kTraining);
  AddChoice(app, "--kind", kKinds, flags.task,
            "Order zones as the drivers in the data do, or by the thesis's method, or for anyone; "
            "or plan a team. The last two need no data");
  app.add_option("--epochs", options.epochs, "By default 12; 30 for thesis and generic")
      ->check(CLI::Range(1, 10'000))
      ->default_str("");
  app.add_option("--seed", options.seed, "The same seed and data give the same weights on the CPU");
  OrEnvironment(app.add_option("--device", flags.device, "Where to train; auto takes the quicker"))
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  app.add_flag("--shipped", options.shipped,
               "Mark the policy as one that comes with zoneroute, and so yields to a user's own");

  app.option_defaults()->group(kOnRoutes);
  app.add_option("--validation-days", options.validation_days,
                 "How many of the last days to hold back; by default, about a tenth of the routes")
      ->check(CLI::Range(1, 10'000));
  app.add_flag("--from-scratch", flags.from_scratch, "Start from random weights, not generic's")
      ->group(kForZones);
  DeclareTableFlags(app, flags.log);
  DeclareThesisFlags(app, flags.thesis);
  app.add_option("--routes", flags.routes_per_epoch, "How many generated routes make an epoch")
      ->check(CLI::Range(1, 50'000))
      ->group(kForGeneric);
  app.add_option("--batches", flags.batches_per_epoch,
                 "How many batches of generated problems make an epoch")
      ->check(CLI::Range(1, 1'000'000))
      ->group(kForTeam);
  app.footer(R"(Examples:
zoneroute-train deliveries.csv --out policies/mine
zoneroute-train today.csv --out policies/mine --update)");
  app.callback([&] { Settle(app, flags); });
}

}  // namespace zoneroute
