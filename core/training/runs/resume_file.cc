#include "core/training/runs/resume_file.h"

#include <sys/file.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status.h"

namespace zoneroute {
namespace {

constexpr std::string_view kEpochsDone = "epochs_done";
constexpr std::string_view kFigures = "figures";

absl::StatusOr<ResumeFile::Saved> Decode(std::string_view bytes) {
  ZR_ASSIGN_OR_RETURN(StoredTensors tensors, DecodeSafetensors(bytes));
  ZR_ASSIGN_OR_RETURN(const auto epochs, LoadVector<uint16_t>(tensors, kEpochsDone));
  if (epochs.size() != 1) return absl::DataLossError("does not say how many epochs are done");
  ZR_ASSIGN_OR_RETURN(auto figures, LoadVector<float>(tensors, kFigures));
  return ResumeFile::Saved{epochs.front(), std::move(figures), std::move(tensors)};
}

}  // namespace

absl::StatusOr<ResumeFile> ResumeFile::Open(const std::filesystem::path& policy_folder) {
  const std::filesystem::path folder = policy_folder / ".training";
  ZR_RETURN_IF_ERROR(CreateFolders(folder));
  Lock lock(std::fopen((folder / "lock").c_str(), "we"), std::fclose);
  if (!lock) return absl::ErrnoToStatus(errno, absl::StrCat("cannot write in ", folder.string()));
  if (flock(fileno(lock.get()), LOCK_EX | LOCK_NB) != 0) {
    return InFile(policy_folder, absl::AbortedError("another process is training this policy"));
  }
  RemoveDrafts(folder);
  return ResumeFile(folder, std::move(lock));
}

std::filesystem::path ResumeFile::PathOf(std::string_view run) const {
  return folder_ / absl::StrCat(run, ".safetensors");
}

absl::StatusOr<std::optional<ResumeFile::Saved>> ResumeFile::Read(std::string_view run) const {
  const absl::StatusOr<std::string> bytes = ReadFile(PathOf(run));
  if (absl::IsNotFound(bytes.status())) return std::nullopt;
  ZR_RETURN_IF_ERROR(bytes.status());
  return InFile(PathOf(run), Decode(*bytes));
}

absl::Status ResumeFile::Write(std::string_view run, Saved saved) const {
  saved.learner[kEpochsDone] = StoreVector<uint16_t>({static_cast<uint16_t>(saved.epochs_done)});
  saved.learner[kFigures] = StoreVector(saved.figures);
  return WriteFileAtomically(PathOf(run), EncodeSafetensors(saved.learner));
}

void ResumeFile::Remove(std::string_view run) const {
  std::error_code harmless;
  std::filesystem::remove(PathOf(run), harmless);
}

}  // namespace zoneroute
