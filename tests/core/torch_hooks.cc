#include "tests/core/torch_hooks.h"

#include <memory>
#include <stdexcept>
#include <utility>

#include "ATen/record_function.h"
#include "c10/core/CPUAllocator.h"

namespace zoneroute {
namespace {

// Stands in for Torch's allocator while it lives.
class FailingAllocator final : public c10::Allocator {
 public:
  explicit FailingAllocator(int allocations) : left_(allocations) { c10::SetCPUAllocator(this); }
  ~FailingAllocator() override { c10::SetCPUAllocator(real_); }

  c10::DataPtr allocate(size_t bytes) override {
    if (left_-- == 0) throw std::runtime_error("out of memory");
    return real_->allocate(bytes);
  }
  void copy_data(void* to, const void* from, size_t bytes) const override {
    real_->copy_data(to, from, bytes);
  }

 private:
  c10::Allocator* real_ = c10::GetCPUAllocator();
  int left_;
};

}  // namespace

void RunWithOneFailure(int allocations, const std::function<void()>& work) {
  const FailingAllocator allocator(allocations);
  work();
}

std::vector<std::string> OperatorsCalledBy(const std::function<void()>& work) {
  thread_local std::vector<std::string> names;  // Torch takes no callback that captures.
  const auto note = [](const at::RecordFunction& call) -> std::unique_ptr<at::ObserverContext> {
    names.emplace_back(call.name());
    return nullptr;
  };
  const at::CallbackHandle handle = at::addThreadLocalCallback(at::RecordFunctionCallback(note));
  work();
  at::removeCallback(handle);
  return std::exchange(names, {});
}

}  // namespace zoneroute
