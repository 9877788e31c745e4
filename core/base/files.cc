#include "core/base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"

#include "core/base/status_context.h"
#include "core/base/status_macros.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;

absl::Status LastError(std::string_view action, const fs::path& path) {
  return absl::ErrnoToStatus(errno, absl::StrCat("cannot ", action, " ", path.string()));
}

fs::path FolderOf(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : fs::path(".");
}

absl::Status WriteDurably(const fs::path& path, std::string_view contents) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return LastError("write", path);
  const absl::Cleanup closer = [file] { std::fclose(file); };
  const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
                       std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  return written ? absl::OkStatus() : LastError("write", path);
}

absl::StatusOr<std::vector<std::string>> List(const fs::path& path, bool folders) {
  std::vector<std::string> names;
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      std::string name = entry.path().filename().string();
      if (!name.starts_with('.') && entry.is_directory() == folders)
        names.push_back(std::move(name));
    }
  } catch (const fs::filesystem_error& error) {
    return absl::ErrnoToStatus(error.code().value(), absl::StrCat("cannot list ", path.string()));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return LastError("read", path);
  const absl::Cleanup closer = [file] { close(file); };
  std::string contents;
  std::array<char, 1 << 16> block{};
  while (const ssize_t count = read(file, block.data(), block.size())) {
    if (count < 0) return LastError("read", path);
    contents.append(block.data(), count);
  }
  return contents;
}

absl::Status WriteFileAtomically(const fs::path& path, std::string_view contents) {
  ZR_RETURN_IF_ERROR(CreateFolders(FolderOf(path)));
  const fs::path draft = DraftOf(path);
  const absl::Cleanup remover = [&draft] { unlink(draft.c_str()); };
  ZR_RETURN_IF_ERROR(WriteDurably(draft, contents));
  return RenameDurably(draft, path);
}

fs::path DraftOf(const fs::path& path) {
  return FolderOf(path) / absl::StrCat(".", path.filename().string(), ".", getpid(), ".part");
}

void RemoveDrafts(const fs::path& folder) {
  std::error_code harmless;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, harmless)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') && name.ends_with(".part")) fs::remove_all(entry.path(), harmless);
  }
}

absl::Status RenameDurably(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return LastError("create", to);
  const int folder = open(FolderOf(to).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return LastError("open", FolderOf(to));
  const absl::Cleanup closer = [folder] { close(folder); };
  return fsync(folder) == 0 ? absl::OkStatus() : LastError("flush", FolderOf(to));
}

bool Exists(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

absl::Status CreateFolders(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return absl::ErrnoToStatus(error.value(), absl::StrCat("cannot create ", path.string()));
}

absl::StatusOr<std::vector<std::string>> ListFolders(const fs::path& path) {
  return List(path, /*folders=*/true);
}

absl::StatusOr<std::vector<std::string>> ListFiles(const fs::path& path) {
  return List(path, /*folders=*/false);
}

absl::Status InFile(const fs::path& path, const absl::Status& status) {
  return WithContext(path.string(), status);
}

}  // namespace zoneroute
