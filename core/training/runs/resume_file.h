#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/safetensors.h"

namespace zoneroute {

// Where unfinished training of one policy keeps its state. While one is open, no other process can
// open that policy's.
class ResumeFile {
 public:
  struct Saved {
    int epochs_done = 0;
    std::vector<float> figures;  // Those reported so far.
    StoredTensors learner;
  };

  static absl::StatusOr<ResumeFile> Open(const std::filesystem::path& policy_folder);

  // `run` identifies the data and the settings, so each run resumes only from its own state.
  absl::StatusOr<std::optional<Saved>> Read(std::string_view run) const;
  absl::Status Write(std::string_view run, Saved saved) const;
  void Remove(std::string_view run) const;

 private:
  using Lock = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  ResumeFile(std::filesystem::path folder, Lock lock)
      : folder_(std::move(folder)), lock_(std::move(lock)) {}

  std::filesystem::path PathOf(std::string_view run) const;

  std::filesystem::path folder_;
  Lock lock_;
};

}  // namespace zoneroute
