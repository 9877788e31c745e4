#include "server/load/helpers.h"

#include <atomic>
#include <memory>
#include <utility>

namespace zoneroute {
namespace {

struct Crew {
  std::function<bool()> is_wanted;
  std::function<void(std::exception_ptr)> done;
  std::atomic<int> at_work;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;  // The first.
};

class Helper final : public WorkerPool::Task {
 public:
  Helper(Errands& errands, std::shared_ptr<Crew> crew) : runner_(errands), crew_(std::move(crew)) {}

  WorkerPool::Next Step() override {
    try {
      if (!crew_->has_failed && crew_->is_wanted() && runner_.Step())
        return WorkerPool::Next::kStep;
    } catch (const std::exception&) {
      if (!crew_->has_failed.exchange(true)) crew_->failure = std::current_exception();
    }
    return WorkerPool::Next::kFinish;
  }

  void Await(std::function<void()> resume) override { resume(); }

  void Finish() override {
    if (--crew_->at_work == 0) crew_->done(crew_->failure);
  }

 private:
  Errands::Runner runner_;
  std::shared_ptr<Crew> crew_;
};

}  // namespace

void SendHelpers(WorkerPool& pool, Errands& errands, int count, std::function<bool()> is_wanted,
                 std::function<void(std::exception_ptr)> done) {
  const auto crew = std::make_shared<Crew>();
  crew->is_wanted = std::move(is_wanted);
  crew->done = std::move(done);
  crew->at_work = count;
  for (int helper = 0; helper < count; ++helper)
    pool.Submit(std::make_unique<Helper>(errands, crew));
}

}  // namespace zoneroute
