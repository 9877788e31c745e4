#pragma once

#include <exception>
#include <iostream>
#include <string_view>

#include "CLI/CLI.hpp"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

#include "core/base/text.h"

namespace zoneroute {

inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;

// Parses the command line into `app`, calls `run`, and gives the exit code. A failure is one line
// on standard error.
inline int RunMain(CLI::App& app, int argc, char** argv, absl::FunctionRef<absl::Status()> run) {
  absl::Status status;
  try {
    app.parse(argc, argv);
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
