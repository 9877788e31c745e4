#include <sched.h>

#include <filesystem>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"

#include "console/run_main.h"
#include "server/serve.h"

namespace zoneroute {
namespace {

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::filesystem::path ShippedPolicies() {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  return program.parent_path().parent_path() / "share/zoneroute/policies";
}

int Main(int argc, char** argv) {
  CLI::App app("Plans driver-like delivery routes over gRPC.", "zoneroute-server");
  app.option_defaults()->always_capture_default();
  ServerOptions options{.policies = ShippedPolicies(), .workers = UsableCores()};
  app.add_option("--listen", options.listen, "HOST:PORT for RPCs; port 0 takes any free one");
  app.add_option("--metrics-listen", options.metrics_listen,
                 "HOST:PORT for /metrics, /livez and /readyz");
  app.add_option("--policies", options.policies, "A folder of <name>/<version>/ checkpoints");
  app.add_option("--device", options.device, "Where policies run")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  app.add_option("--workers", options.workers, "Requests planned at once")
      ->check(CLI::Range(1, 1024));
  app.add_option("--queue", options.queue,
                 "Further requests that may wait; the rest get UNAVAILABLE")
      ->check(CLI::Range(0, 1'000'000));
  return RunMain(app, argc, argv, [&] {
    absl::InitializeLog();
    absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfo);
    return Serve(options);
  });
}

}  // namespace
}  // namespace zoneroute

// NOLINTNEXTLINE(bugprone-exception-escape): only a misdeclared flag throws outside RunMain.
int main(int argc, char** argv) { return zoneroute::Main(argc, argv); }
