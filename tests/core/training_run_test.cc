#include "core/training/runs/training_run.h"

#include <unistd.h>

#include <filesystem>
#include <string>

#include "gtest/gtest.h"

namespace zoneroute {
namespace {

class LastNews final : public TrainingObserver {
 public:
  void OnProgress(std::string_view /*task*/, double /*done*/) override {}
  void OnNews(std::string_view news) override { line = news; }
  void OnComparison(std::span<const Standing> /*standings*/) override {}

  std::string line;
};

TEST(TrainingRun, LeavesAGpuOnlyIfItMayAndTheCpuIsQuicker) {
  TrainingOptions options = {
      .policy_folder = testing::TempDir() + std::to_string(getpid()) + "-policy",
      .device = Device::kCuda};
  LastNews news;
  const TrainingRun run = *TrainingRun::Open(PolicyKind::kZones, options, news);
  const auto slow_gpu = [](Device device) { return device == Device::kCuda ? 2.0 : 1.0; };
  EXPECT_EQ(run.ChooseDevice(slow_gpu), Device::kCuda);
  options.only_if_quicker = true;
  EXPECT_EQ(run.ChooseDevice([&](Device device) { return 1 / slow_gpu(device); }), Device::kCuda);
  EXPECT_EQ(run.ChooseDevice(slow_gpu), Device::kCpu);
  EXPECT_EQ(news.line, "Training on the cpu device");
  std::filesystem::remove_all(options.policy_folder);
}

}  // namespace
}  // namespace zoneroute
