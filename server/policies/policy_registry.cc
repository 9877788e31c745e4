#include "server/policies/policy_registry.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace zoneroute {

PolicyRegistry::PolicyRegistry(std::vector<PolicyEntry> entries) : entries_(std::move(entries)) {
  for (const PolicyEntry& entry : entries_) {
    if (entry.serving) serving_.push_back(entry.serving.get());
  }
}

const NamedPolicy* PolicyRegistry::Find(std::string_view name) const {
  const auto found = std::ranges::find(serving_, name, &NamedPolicy::name);
  return found == serving_.end() ? nullptr : *found;
}

const NamedPolicy* PolicyRegistry::Preferred(
    absl::FunctionRef<bool(const NamedPolicy&)> would_do) const {
  const auto best = std::ranges::max_element(serving_, {}, [&](const NamedPolicy* named) {
    return std::tuple(would_do(*named), !named->manifest().shipped, named->manifest().trained_at);
  });
  return best != serving_.end() && would_do(**best) ? *best : nullptr;
}

const NamedPolicy* PolicyRegistry::DefaultFor(std::string_view folded_depot_id) const {
  const NamedPolicy* const local = Preferred([&](const NamedPolicy& named) {
    return named.for_zones() != nullptr && named.for_zones()->KnowsDepot(folded_depot_id);
  });
  return local != nullptr ? local : DefaultForUnknownDepots();
}

const NamedPolicy* PolicyRegistry::DefaultForUnknownDepots() const {
  return Preferred([](const NamedPolicy& named) {
    return named.for_zones() != nullptr && named.name == kGenericPolicy;
  });
}

const NamedPolicy* PolicyRegistry::DefaultForTeams() const {
  return Preferred([](const NamedPolicy& named) { return named.for_teams() != nullptr; });
}

}  // namespace zoneroute
