#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"

namespace zoneroute {

// One tensor of a safetensors file: little-endian, row-major, and nothing but data.
struct StoredTensor {
  std::string dtype;
  std::vector<int64_t> shape;
  std::string bytes;
};
using StoredTensors = absl::btree_map<std::string, StoredTensor>;

std::string EncodeSafetensors(const StoredTensors& tensors);
// DATA_LOSS unless the header is sound, and each tensor's bytes match its type and shape.
absl::StatusOr<StoredTensors> DecodeSafetensors(std::string_view file);

// DATA_LOSS that reads: tensor "<name>" <how>.
absl::Status DamagedTensor(std::string_view name, std::string_view how);

// DATA_LOSS, naming the tensor, if it is missing or of another type.
absl::StatusOr<const StoredTensor*> FindTensor(const StoredTensors& tensors, std::string_view name,
                                               std::string_view dtype);

template <typename T>
constexpr std::string_view DtypeOf() {
  if constexpr (std::is_same_v<T, uint16_t>) {
    return "U16";
  } else if constexpr (std::is_same_v<T, uint32_t>) {
    return "U32";
  } else if constexpr (std::is_same_v<T, uint64_t>) {
    return "U64";
  } else {
    static_assert(std::is_same_v<T, float>);
    return "F32";
  }
}

template <typename T>
StoredTensor StoreVector(const std::vector<T>& values) {
  return {std::string(DtypeOf<T>()),
          {std::ssize(values)},
          {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
}

// The elements of a tensor, whatever its shape.
template <typename T>
absl::StatusOr<std::vector<T>> LoadVector(const StoredTensors& tensors, std::string_view name) {
  const absl::StatusOr<const StoredTensor*> tensor = FindTensor(tensors, name, DtypeOf<T>());
  if (!tensor.ok()) return tensor.status();
  const std::string& bytes = (*tensor)->bytes;
  std::vector<T> values(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char*>(values.data()), bytes.size());
  return values;
}

}  // namespace zoneroute
