#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace zoneroute {

// Every error here names the path.

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// Creates or replaces `path`, and any missing folders above it. A reader, or a crash, sees the
// whole old file or the whole new one. The new one has the old one's owner and mode, and a symbolic
// link is followed and kept. A pipe, a device or standard output is simply written to.
absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view contents);

// Where this process may prepare `path` out of sight, before it renames it.
std::filesystem::path DraftOf(const std::filesystem::path& path);
// Removes those that killed processes left in a folder, in which none may be writing now.
void RemoveDrafts(const std::filesystem::path& folder);

// Renames a file or folder, and waits until the new name is on disk.
absl::Status RenameDurably(const std::filesystem::path& from, const std::filesystem::path& to);

// False too if that cannot be told.
bool Exists(const std::filesystem::path& path);

absl::Status CreateFolders(const std::filesystem::path& path);

// The sorted names of the folders, or of all else, in `path`, without the hidden ones.
absl::StatusOr<std::vector<std::string>> ListFolders(const std::filesystem::path& path);
absl::StatusOr<std::vector<std::string>> ListFiles(const std::filesystem::path& path);

// `status` with the path in front of its message.
absl::Status InFile(const std::filesystem::path& path, const absl::Status& status);

template <typename T>
absl::StatusOr<T> InFile(const std::filesystem::path& path, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return InFile(path, result.status());
}

}  // namespace zoneroute
