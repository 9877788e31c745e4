#include <filesystem>
#include <iostream>
#include <string>

#include "benchmark/benchmark.h"

#include "bench/kernels/stages.h"
#include "console/run_main.h"
#include "core/base/status.h"

namespace zoneroute {
namespace {

int Main(int argc, char** argv) {
  CLI::App app("Times the stages of PlanRoute.", "zoneroute-kernels");
  std::filesystem::path folder;
  std::filesystem::path policies = ShippedPolicies();
  std::string device_name = "cpu";
  app.add_option("folder", folder, "The challenge's files, in place of generated routes");
  app.add_option("--policies", policies, "In place of the shipped ones");
  app.add_option("--device", device_name, "Where batches run: cpu or cuda");
  benchmark::Initialize(&argc, argv, [] {
    std::cout
        << "zoneroute-kernels [FOLDER] [--policies DIR] [--device cpu|cuda], and any flag of\n";
    benchmark::PrintDefaultHelp();
  });
  return RunMain(app, argc, argv, [&]() -> absl::Status {
    ZR_ASSIGN_OR_RETURN(const Device device, SelectDevice(device_name));
    ZR_ASSIGN_OR_RETURN(const Workload workload, Workload::Load(folder, policies, device));
    RegisterStages(workload);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::ClearRegisteredBenchmarks();
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace zoneroute

// NOLINTNEXTLINE(bugprone-exception-escape): only a misdeclared flag throws outside RunMain.
int main(int argc, char** argv) { return zoneroute::Main(argc, argv); }
