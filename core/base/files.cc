#include "core/base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <optional>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"

#include "core/base/status.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;

absl::Status LastError(std::string_view action, const fs::path& path) {
  return absl::ErrnoToStatus(errno, absl::StrCat("cannot ", action, " ", path.string()));
}

fs::path FolderOf(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : fs::path(".");
}

bool WriteAll(int file, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(file, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) return false;
    contents.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

// Standard output or standard error, if either is open on the file.
std::optional<int> StandardStreamOn(const struct stat& file) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat other = {};
    if (fstat(stream, &other) == 0 && other.st_dev == file.st_dev && other.st_ino == file.st_ino)
      return stream;
  }
  return std::nullopt;
}

// For what cannot be replaced: a pipe, a device, or a file that the shell has opened for us.
absl::Status WriteInPlace(const fs::path& path, std::optional<int> stream,
                          std::string_view contents) {
  const int file = stream ? dup(*stream) : open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
  if (file < 0) return LastError("write", path);
  const absl::Cleanup closer = [file] { close(file); };
  return WriteAll(file, contents) ? absl::OkStatus() : LastError("write", path);
}

// The end of a chain of symbolic links, which need not exist.
fs::path FollowLinks(fs::path path) {
  constexpr int kMostLinks = 40;  // As Linux has it.
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

// Gives `file` the owner, group, mode and access list of `old`, as far as this user may, and never
// opens it to more people than could read `old`.
bool CopyAccess(const fs::path& old, const struct stat& status, int file) {
  const bool keeps_group = fchown(file, status.st_uid, status.st_gid) == 0 ||
                           fchown(file, static_cast<uid_t>(-1), status.st_gid) == 0;
  constexpr const char* kAccessList = "system.posix_acl_access";
  std::string list(1 << 16, '\0');
  const ssize_t size = getxattr(old.c_str(), kAccessList, list.data(), list.size());
  if (size > 0 && fsetxattr(file, kAccessList, list.data(), size, 0) != 0) return false;
  if (size <= 0) fremovexattr(file, kAccessList);  // One that it inherited from its folder.
  // Some file systems have no modes, and a draft starts with the narrowest.
  fchmod(file, status.st_mode & (keeps_group ? 0777 : 0707));
  return true;
}

// Errors name `path`, which the draft will replace. `old` is the status of that, if it exists.
absl::Status WriteDraft(const fs::path& draft, const fs::path& path, const struct stat* old,
                        std::string_view contents) {
  unlink(draft.c_str());
  const int file =
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old == nullptr ? 0666 : 0600);
  if (file < 0) return LastError("write", path);
  const absl::Cleanup closer = [file] { close(file); };
  const bool written = (old == nullptr || CopyAccess(path, *old, file)) &&
                       WriteAll(file, contents) && fsync(file) == 0;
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
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT && errno != ENOTDIR) return LastError("write", path);
  if (exists) {
    const std::optional<int> stream = StandardStreamOn(old);
    if (stream || !S_ISREG(old.st_mode) || old.st_nlink == 0)
      return WriteInPlace(path, stream, contents);
  }
  const fs::path target = FollowLinks(path);
  ZR_RETURN_IF_ERROR(CreateFolders(FolderOf(target)));
  const fs::path draft = DraftOf(target);
  const absl::Cleanup remover = [&draft] { unlink(draft.c_str()); };
  ZR_RETURN_IF_ERROR(WriteDraft(draft, target, exists ? &old : nullptr, contents));
  return RenameDurably(draft, target);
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
