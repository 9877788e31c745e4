#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"

namespace zoneroute {

// Lets ZONEROUTE_SOME_FLAG stand in for --some-flag.
inline CLI::Option* OrEnvironment(CLI::Option* option) {
  const std::string name = absl::StrReplaceAll(option->get_single_name(), {{"-", "_"}});
  return option->envname("ZONEROUTE_" + absl::AsciiStrToUpper(name));
}

// Of the variable that stands in for a flag. Blank if there is none.
inline std::string_view EnvironmentValue(const CLI::Option& option) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes the environment.
  return absl::NullSafeStringView(std::getenv(option.get_envname().c_str()));
}

// CLI::Range alone lets NaN through.
inline CLI::Validator Within(double low, double high) {
  const auto refuse_nan = [](const std::string& text) -> std::string {
    return absl::StrContainsIgnoreCase(text, "nan") ? "is not a number" : "";
  };
  return (CLI::Range(low, high) & CLI::Validator(refuse_nan, "")).description("");
}

// A flag that takes one of the names in `choices`.
template <typename Choices, typename Value>
CLI::Option* AddChoice(CLI::App& app, const std::string& name, const Choices& choices, Value& value,
                       const std::string& help) {
  std::vector<std::string> names;
  std::string usual;
  for (const auto& [choice, meaning] : choices) {
    names.emplace_back(choice);
    if (meaning == value) usual = choice;
  }
  const auto set = [&](const std::string& chosen) {
    value = std::ranges::find(choices, chosen, &Choices::value_type::first)->second;
  };
  return app.add_option_function<std::string>(name, set, help)
      ->check(CLI::IsMember(names))
      ->default_str(usual);
}

}  // namespace zoneroute
