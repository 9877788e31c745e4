#include "server/policies/policy_store.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/log/absl_log.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text_file.h"
#include "server/policies/policy_loader.h"

namespace zoneroute {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;
using Names = std::vector<std::string>;

constexpr std::string_view kPinFile = "PIN";

// The folders in one, but for those that file systems, NAS servers and archivers leave about.
absl::StatusOr<Names> ListUsersFolders(const fs::path& folder) {
  constexpr auto kHousekeeping =
      std::to_array<std::string_view>({"lost+found", "System Volume Information", "$RECYCLE.BIN",
                                       "@eaDir", "#recycle", "#snapshot", "__MACOSX"});
  ZR_ASSIGN_OR_RETURN(Names names, ListFolders(folder));
  for (const std::string_view name : kHousekeeping) std::erase(names, name);
  return names;
}

// A folder with no version is fine while its first training runs. With anything else in it, the
// user meant it to be served, and silence would hide the mistake.
absl::Status CheckUnused(const fs::path& policy_folder) {
  ZR_ASSIGN_OR_RETURN(const Names inside, ListUsersFolders(policy_folder));
  if (inside.empty() && !Exists(policy_folder / "manifest.json")) return absl::OkStatus();
  return InFile(policy_folder,
                absl::InvalidArgumentError("holds no numbered version; checkpoints must lie at "
                                           "<policies>/<name>/<number>/manifest.json"));
}

// Those to try, in order.
absl::StatusOr<std::vector<int>> WantedVersions(const fs::path& policy_folder) {
  const fs::path pin = policy_folder / kPinFile;
  // One that cannot be looked at may be there, and must not let a withdrawn version back.
  if (std::error_code error; !fs::exists(pin, error) && !error) return ListVersions(policy_folder);
  ZR_ASSIGN_OR_RETURN(const std::string text, ReadText(pin, "UTF-8"));
  if (int version = 0; absl::SimpleAtoi(text, &version) && version > 0) return std::vector{version};
  return InFile(pin,
                absl::InvalidArgumentError("must hold the number of a version, and nothing else"));
}

// Differs if the pin or a file of the first few wanted versions does. Notification by the
// kernel would miss changes on a network volume.
std::string Summarise(const fs::path& policy_folder) {
  const absl::StatusOr<std::vector<int>> wanted = WantedVersions(policy_folder);
  std::string summary =
      StrCat(wanted.status().message(), Exists(policy_folder / kPinFile) ? "pinned" : "");
  if (!wanted.ok() || wanted->empty()) return StrCat(summary, CheckUnused(policy_folder).message());
  for (const int version : std::views::take(*wanted, 3)) {
    const fs::path folder = policy_folder / StrCat(version);
    absl::StrAppend(&summary, " ", version);
    for (const std::string& name : ListFiles(folder).value_or(Names())) {
      struct stat file{};
      stat((folder / name).c_str(), &file);
      absl::StrAppend(&summary, " ", name, ":", file.st_size, ":", file.st_ctim.tv_sec, ".",
                      file.st_ctim.tv_nsec);
    }
  }
  return summary;
}

}  // namespace

PolicyStore::PolicyStore(fs::path folder, Device device, Listener listener)
    : folder_(std::move(folder)), device_(device), listener_(std::move(listener)) {}

absl::Status PolicyStore::Open() {
  ZR_RETURN_IF_ERROR(Scan(/*afresh=*/true));
  if (slots_.empty()) ZR_RETURN_IF_ERROR(CheckUnused(folder_));
  const bool serves_any = !Current()->serving().empty();
  for (const auto& [name, slot] : slots_) {
    // A folder that is closed to the server may be someone else's. It still shows as failed.
    if (serves_any && absl::IsPermissionDenied(ListFolders(folder_ / name).status())) continue;
    if (!slot.entry.serving) ZR_RETURN_IF_ERROR(slot.entry.error);
  }
  ABSL_LOG_IF(WARNING, !serves_any)
      << "No policies in " << folder_ << "; zones will be ordered by travel time alone";
  return absl::OkStatus();
}

// Each policy's own error tells of a folder that cannot be read.
void PolicyStore::Refresh() { Scan(/*afresh=*/false).IgnoreError(); }

void PolicyStore::Reload() {
  if (const absl::Status status = Scan(/*afresh=*/true); !status.ok())
    ABSL_LOG(ERROR) << status.message();
}

std::shared_ptr<const PolicyRegistry> PolicyStore::Current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

absl::Status PolicyStore::Scan(bool afresh) {
  const absl::StatusOr<Names> names = ListUsersFolders(folder_);
  for (const std::string& name : names.value_or(Names())) slots_[name].entry.name = Printable(name);
  std::erase_if(slots_, [&](const auto& named) {
    return (afresh || !named.second.entry.serving) && names.ok() &&
           !std::ranges::binary_search(*names, named.first);
  });
  std::vector<PolicyEntry> entries;
  for (auto& [name, slot] : slots_) {
    PolicyEntry& entry = slot.entry;
    if (std::string files = Summarise(folder_ / name); afresh || files != slot.files) {
      slot.files = std::move(files);
      entry.error = Load(folder_ / name, entry);
      if (!entry.error.ok()) {
        ABSL_LOG(ERROR) << "Refused a version of policy " << Quoted(name) << ": "
                        << entry.error.message();
        listener_(entry.name, nullptr);
      }
    }
    if (entry.serving || !entry.error.ok()) entries.push_back(entry);
  }
  std::shared_ptr<const PolicyRegistry> registry =
      std::make_shared<PolicyRegistry>(std::move(entries));
  const std::scoped_lock lock(mutex_);
  current_.swap(registry);  // So that the old one is freed after the lock is.
  return names.status();
}

// If the wanted version fails, it takes the highest that loads of those above the one that serves.
absl::Status PolicyStore::Load(const fs::path& policy_folder, PolicyEntry& entry) const {
  entry.pinned = Exists(policy_folder / kPinFile);
  ZR_ASSIGN_OR_RETURN(const std::vector<int> versions, WantedVersions(policy_folder));
  if (versions.empty())
    return entry.serving ? LatestVersionFolder(policy_folder).status() : CheckUnused(policy_folder);
  absl::Status first_error;
  for (const int version : versions) {
    if (!first_error.ok() && entry.serving && version <= entry.serving->version) break;
    auto loaded = LoadPolicy(policy_folder, version, device_);
    first_error.Update(loaded.status());
    if (!loaded.ok()) continue;
    entry.serving = *std::move(loaded);
    listener_(entry.name, entry.serving.get());
    ABSL_LOG(INFO) << "Loaded policy " << Quoted(entry.name) << " version " << version << " on "
                   << NameOf(entry.serving->device());
    break;
  }
  return entry.pinned ? InFile(policy_folder / kPinFile, first_error) : first_error;
}

}  // namespace zoneroute
