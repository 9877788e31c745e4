#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "server/policies/policy_registry.h"

namespace zoneroute {

// Keeps a registry in step with a folder of policies. A version is swapped in only once it has
// loaded, and one that fails leaves the last good one serving.
class PolicyStore {
 public:
  // Hears of each attempt to load, on the thread that refreshes, before the swap. `loaded` is null
  // after a failure.
  using Listener = std::function<void(const std::string& name, const NamedPolicy* loaded)>;

  PolicyStore(std::filesystem::path folder, Device device, Listener listener);

  // Fails if the folder cannot be read, or if some policy in it has no version that loads. A
  // folder in it that the server may not open fails this only if nothing else serves.
  absl::Status Open();

  // Loads the policies whose files have changed. A policy whose folder has gone may be in the
  // middle of being replaced, and serves on. One thread at a time may call this or the next.
  void Refresh();
  // Loads them all again, and drops those whose folders have gone.
  void Reload();

  // From any thread. The caller's policies live for as long as it holds this.
  std::shared_ptr<const PolicyRegistry> Current() const;

 private:
  struct Slot {
    PolicyEntry entry;
    std::string files;  // A summary of the folder, as it was before the last attempt.
  };

  absl::Status Scan(bool afresh);
  absl::Status Load(const std::filesystem::path& policy_folder, PolicyEntry& entry) const;

  std::filesystem::path folder_;
  Device device_;
  Listener listener_;
  std::map<std::string, Slot> slots_;
  mutable std::mutex mutex_;  // For the next alone.
  std::shared_ptr<const PolicyRegistry> current_ = std::make_shared<PolicyRegistry>();
};

}  // namespace zoneroute
