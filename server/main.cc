#include <malloc.h>
#include <sched.h>

#include <csignal>
#include <string>

#include "absl/log/absl_log.h"
#include "absl/log/globals.h"
#include "absl/log/initialize.h"

#include "console/flags.h"
#include "console/run_main.h"
#include "core/base/status_macros.h"
#include "server/server.h"

namespace zoneroute {
namespace {

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Threads inherit the block, so that these signals reach only the thread that waits for them.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// Until SIGTERM or SIGINT. Call it before any other thread has started.
absl::Status Serve(ServerOptions options, const std::string& device, bool always_batch) {
  const sigset_t stop_signals = BlockStopSignals();
  // Otherwise each of gRPC's threads keeps a heap as large as the largest request that it has read.
  mallopt(M_ARENA_MAX, options.workers);  // NOLINT(concurrency-mt-unsafe): no other thread yet.
  ZR_ASSIGN_OR_RETURN(options.device, SelectDevice(device));
  if (always_batch || device == "cuda") {
    options.accelerator.mode = OffloadRule::Mode::kAlways;
  } else if (options.device == Device::kCuda) {
    options.accelerator.mode = OffloadRule::Mode::kWhenQuicker;
  }
  ZR_ASSIGN_OR_RETURN(const auto server, Server::Start(options));
  ABSL_LOG(INFO) << "Serving RPCs on " << server->rpc_address().ToString() << " and metrics on "
                 << server->http_address().ToString() << " with " << options.workers << " workers";
  constexpr timespec kTick = {.tv_sec = 1};
  while (sigtimedwait(&stop_signals, nullptr, &kTick) < 0) {
    if (server->SecondsIdle() > kTick.tv_sec) malloc_trim(0);
  }
  ABSL_LOG(INFO) << "Draining";
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  CLI::App app("Plans driver-like delivery routes over gRPC.", "zoneroute-server");
  app.option_defaults()->always_capture_default();
  ServerOptions options{.policies = ShippedPolicies(), .workers = UsableCores()};
  std::string device = "auto";
  bool always_batch = false;
  app.add_option("--listen", options.listen, "HOST:PORT for RPCs; port 0 takes any free one");
  app.add_option("--metrics-listen", options.metrics_listen,
                 "HOST:PORT for /metrics, /livez and /readyz");
  app.add_option("--policies", options.policies, "A folder of <name>/<version>/ checkpoints");
  app.add_option("--device", device, "Where policies run; auto uses a GPU only where it is quicker")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  app.add_flag("--always-batch", always_batch,
               "Batch as --device cuda does, even on the CPU; for rehearsals");
  app.add_option("--workers", options.workers, "Requests planned at once")
      ->check(CLI::Range(1, 1024));
  app.add_option("--queue", options.queue,
                 "Further requests that may wait; the rest get UNAVAILABLE")
      ->check(CLI::Range(0, 1'000'000));
  for (CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr()) OrEnvironment(option);
  }
  app.footer(R"(Examples:
zoneroute-server
zoneroute-server --listen 127.0.0.1:6000 --policies my-policies --workers 4)");
  return RunMain(app, argc, argv, [&] {
    absl::InitializeLog();
    absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfo);
    return Serve(options, device, always_batch);
  });
}

}  // namespace
}  // namespace zoneroute

// NOLINTNEXTLINE(bugprone-exception-escape): only a misdeclared flag throws outside RunMain.
int main(int argc, char** argv) { return zoneroute::Main(argc, argv); }
