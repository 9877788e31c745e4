#pragma once

#include <exception>
#include <iostream>
#include <string_view>

#include "CLI/CLI.hpp"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

#include "console/flags.h"
#include "core/base/text.h"
#include "zoneroute/version.h"

namespace zoneroute {

inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;

// CLI11 ignores a variable whose value is not allowed.
inline void RefuseUnusedVariables(const CLI::App& command) {
  for (const CLI::Option* option : command.get_options()) {
    const std::string_view value = EnvironmentValue(*option);
    if (value.empty() || option->count() > 0) continue;
    throw CLI::ValidationError(option->get_envname(),
                               Quoted(value) + " will not do for " + option->get_name());
  }
}

// Parses the command line into `app`, calls `run`, and gives the exit code. A failure is one line
// on standard error.
inline int RunMain(CLI::App& app, int argc, char** argv, absl::FunctionRef<absl::Status()> run) {
  absl::Status status;
  try {
    app.set_version_flag("--version", app.get_name() + " " + kVersion)->group("OPTIONS");
    app.parse(argc, argv);
    RefuseUnusedVariables(app);
    for (const CLI::App* command : app.get_subcommands()) RefuseUnusedVariables(*command);
    status = run();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitUsage;
  } catch (const std::exception& error) {
    status = absl::InternalError(error.what());
  }
  if (status.ok() && !std::cout.flush()) status = absl::DataLossError("cannot write the output");
  if (status.ok()) return 0;
  std::cerr << app.get_name() << ": " << Printable(status.message()) << '\n';
  return kExitFailure;
}

}  // namespace zoneroute
