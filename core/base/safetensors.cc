#include "core/base/safetensors.h"

#include <array>
#include <bit>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

#include "core/base/status.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

using absl::DataLossError;
using absl::StrCat;
using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little);
constexpr size_t kLengthBytes = sizeof(uint64_t);

// 0 for a type that no checkpoint uses.
int ElementBytes(std::string_view dtype) {
  if (dtype == "U16") return 2;
  if (dtype == "F32" || dtype == "U32") return 4;
  return dtype == "U64" ? 8 : 0;
}

absl::StatusOr<StoredTensor> DecodeTensor(std::string_view name, const Json& entry,
                                          std::string_view data) {
  for (const char* key : {"shape", "data_offsets"}) {
    for (const Json& number : entry.at(key)) {
      if (!number.is_number_unsigned())
        return DamagedTensor(name, StrCat("has something other than a count in its ", key));
    }
  }
  StoredTensor tensor{.dtype = entry.at("dtype"), .shape = entry.at("shape")};
  const auto [begin, end] = entry.at("data_offsets").get<std::array<uint64_t, 2>>();
  if (begin > end || end > data.size()) return DamagedTensor(name, "lies outside the file");
  double size = ElementBytes(tensor.dtype);  // A double cannot overflow.
  if (size == 0)
    return DamagedTensor(name, StrCat("has the unsupported type ", Quoted(tensor.dtype)));
  for (const int64_t extent : tensor.shape) {
    if (extent < 0) return DamagedTensor(name, "is too large");
    size *= static_cast<double>(extent);
  }
  if (size != static_cast<double>(end - begin))
    return DamagedTensor(name, "does not match its shape");
  tensor.bytes = data.substr(begin, end - begin);
  return tensor;
}

}  // namespace

absl::Status DamagedTensor(std::string_view name, std::string_view how) {
  return DataLossError(StrCat("tensor ", Quoted(name), " ", how));
}

std::string EncodeSafetensors(const StoredTensors& tensors) {
  Json entries = Json::object();
  std::string data;
  for (const auto& [name, tensor] : tensors) {
    entries[name] = {{"dtype", tensor.dtype},
                     {"shape", tensor.shape},
                     {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
    data += tensor.bytes;
  }
  std::string header = entries.dump();
  header.append(-header.size() % kLengthBytes, ' ');
  const auto length = std::bit_cast<std::array<char, kLengthBytes>>(uint64_t{header.size()});
  return StrCat(std::string_view(length.data(), length.size()), header, data);
}

absl::StatusOr<StoredTensors> DecodeSafetensors(std::string_view file) {
  uint64_t header_size = 0;
  if (file.size() >= kLengthBytes) std::memcpy(&header_size, file.data(), kLengthBytes);
  if (file.size() < kLengthBytes || header_size > file.size() - kLengthBytes) {
    return DataLossError("not a safetensors file, or cut short");
  }
  const std::string_view data = file.substr(kLengthBytes + header_size);
  try {
    const Json header = Json::parse(file.substr(kLengthBytes, header_size));
    StoredTensors tensors;
    size_t bytes = 0;
    for (const auto& [name, entry] : header.get_ref<const Json::object_t&>()) {
      if (name == "__metadata__") continue;
      ZR_ASSIGN_OR_RETURN(tensors[name], DecodeTensor(name, entry, data));
      // Otherwise a small file could fill the memory with copies.
      bytes += tensors[name].bytes.size();
      if (bytes > data.size()) return DamagedTensor(name, "shares its bytes with another");
    }
    return tensors;
  } catch (const Json::exception& error) {
    return DataLossError(StrCat("bad safetensors header: ", Printable(error.what())));
  }
}

absl::StatusOr<const StoredTensor*> FindTensor(const StoredTensors& tensors, std::string_view name,
                                               std::string_view dtype) {
  const auto found = tensors.find(name);
  if (found == tensors.end()) return DamagedTensor(name, "is missing");
  if (found->second.dtype != dtype) {
    return DamagedTensor(name, StrCat("is ", found->second.dtype, ", not ", dtype));
  }
  return &found->second;
}

}  // namespace zoneroute
