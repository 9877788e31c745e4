#include "core/policy/team/giant_tours.h"

#include <algorithm>
#include <array>

namespace zoneroute {
namespace {

constexpr float kRounding = 1e-6;   // The split has the last word on what fits.
constexpr int kStretchSpacing = 4;  // In longest shifts.

// [B, rows, columns]
Tensor Stack(std::span<const TeamFeatures> problems, Grid<float> TeamFeatures::* table,
             Device device) {
  const Grid<float>& first = problems.front().*table;
  const Tensor stacked = torch::empty({Size(problems), Size(first.cells())});
  for (int index = 0; index < Size(problems); ++index) {
    std::ranges::copy((problems[index].*table).cells(), stacked[index].data_ptr<float>());
  }
  return stacked.view({Size(problems), first.rows(), -1}).to(ToTorch(device));
}

}  // namespace

TeamBatch::TeamBatch(std::span<const TeamFeatures> problems, Device device)
    : stop_count(problems.front().stop_count),
      has_windows(std::ranges::any_of(problems, &TeamFeatures::has_windows)),
      has_capacities(std::ranges::any_of(problems, &TeamFeatures::has_capacities)),
      nodes(Stack(problems, &TeamFeatures::nodes, device)),
      legs(Stack(problems, &TeamFeatures::legs, device)),
      sites(Stack(problems, &TeamFeatures::sites, device)) {
  std::vector<float> spacings;
  for (const TeamFeatures& problem : problems) spacings.push_back(problem.spacing);
  spacing = torch::tensor(spacings).view({-1, 1, 1}).to(ToTorch(device));
}

GiantTours::GiantTours(const TeamBatch& batch, const Tensor& problem_of_tour)
    : stop_count_(batch.stop_count),
      has_windows_(batch.has_windows),
      has_capacities_(batch.has_capacities),
      legs_from_(batch.legs.flatten(0, 1)),
      legs_to_(batch.legs.mT().contiguous().flatten(0, 1)),
      first_row_(problem_of_tour.view({-1, 1, 1}) * batch.legs.size(1)),
      places_(torch::arange(batch.legs.size(1) + 1, batch.legs.device()).view({1, -1, 1})),
      wrong_kind_(places_.narrow(1, 0, 2).unsqueeze(3).to(torch::kFloat)) {
  const std::vector<Tensor> sites = batch.sites.index_select(0, problem_of_tour).split(1, 1);
  opens_ = sites[kOpens];
  closes_ = sites[kCloses];
  loads_ = sites[kLoad];
  places_before_ = places_ - 1;
  one_ = torch::ones({}, places_.options());
  all_room_ = torch::ones_like(loads_);
  node_of_choice_ = places_.view(-1).slice(0, 0, -1).repeat(2);
  rounding_ = torch::full({}, -kRounding, loads_.options());

  const auto by_lane = [&](const Tensor& row) { return row.slice(2, stop_count_).mT(); };
  lanes_ = places_.narrow(1, 0, opens_.size(2) - stop_count_).expand({opens_.size(0), -1, -1});
  nodes_ = lanes_ + stop_count_;
  const Tensor in_stretch = lanes_.remainder(2).eq(0);
  clock_shifts_ = kStretchSpacing * lanes_.floor_divide(2) - by_lane(opens_);
  budgets_ = by_lane(closes_ - opens_).where(in_stretch, -1);
  rooms_ = by_lane(loads_);
  unused_ = in_stretch.to(torch::kFloat);
}

GiantTours::Offers GiantTours::Survey() const {
  const std::array<int64_t, 3> grid = {nodes_.size(0), nodes_.size(1), -1};
  const Tensor heads = nodes_.roll(-1, 1);
  const Tensor from_tails = legs_from_.index_select(0, (nodes_ + first_row_).view(-1)).view(grid);
  const Tensor to_heads = legs_to_.index_select(0, (heads + first_row_).view(-1)).view(grid);
  const Tensor arcs = from_tails.gather(2, heads);
  const Tensor added = (from_tails + to_heads).sub_(arcs);

  Tensor slack = budgets_.gather(1, lanes_) - added;
  if (has_windows_) slack = slack.minimum(WindowSlack(from_tails, to_heads, arcs));
  const Tensor room = has_capacities_ ? rooms_.gather(1, lanes_) - loads_ : Tensor();
  added.masked_fill_((has_capacities_ ? slack.minimum(room) : slack).lt(rounding_), 2 * kNoFit);
  const Tensor ruled_out = (unused_.gather(1, lanes_).unsqueeze(1) - wrong_kind_).abs_();
  const auto [detours, gaps] = added.unsqueeze(1).add(ruled_out, 2 * kNoFit).min(2);

  const Tensor gap = gaps.narrow(1, 0, 1);
  return {.detours = detours,
          .gaps = gaps,
          .slack = slack.gather(1, gap),
          .room = has_capacities_ ? room.gather(1, gap).clamp_max_(1) : all_room_,
          .way_in = from_tails.gather(1, gap),
          .way_out = to_heads.gather(1, gap),
          .nearest = from_tails.amin(1, true)};
}

// With `busy` the time along the tour, a start is at the earliest busy + the running maximum of
// (opening - busy), and at the latest likewise from the other end.
Tensor GiantTours::WindowSlack(const Tensor& from_tails, const Tensor& to_heads,
                               const Tensor& arcs) const {
  const Tensor busy = arcs.cumsum(1) - arcs - clock_shifts_.gather(1, lanes_);
  const Tensor opens = opens_.mT().gather(1, nodes_) - busy;
  const Tensor closes = closes_.mT().gather(1, nodes_) - busy;
  const Tensor earliest = busy + std::get<0>(opens.cummax(1));
  const Tensor latest = busy + std::get<0>(closes.flip(1).cummin(1)).flip(1);
  return (latest.roll(-1, 1) - to_heads).minimum(closes_) - (earliest + from_tails).maximum(opens_);
}

Tensor GiantTours::Insert(const Offers& offers, const Tensor& choice, const Tensor& finished) {
  const auto chosen = [&](const Tensor& table) {
    return table.view({table.size(0), -1, 1}).gather(1, choice);
  };
  // Padding repeats the last end after itself.
  Tensor node = node_of_choice_.take(choice).masked_fill_(finished, opens_.size(2) - 1);
  const Tensor gap = chosen(offers.gaps).masked_fill_(finished, nodes_.size(1) - 1);
  const Tensor lane = lanes_.gather(1, gap);
  budgets_.scatter_add_(1, lane, chosen(offers.detours).neg_());
  if (has_capacities_) rooms_ = rooms_.scatter_add(1, lane, -loads_.gather(2, node));
  unused_.scatter_(1, lane, 0);

  // Up to the gap, a place keeps its node; after it, it takes that of the place before.
  const int64_t count = nodes_.size(1) + 1;
  const Tensor sources =
      gap.maximum(places_before_.narrow(1, 0, count)).clamp_max_(places_.narrow(1, 0, count));
  nodes_ = nodes_.gather(1, sources).scatter_(1, gap.add_(one_), node);
  lanes_ = lanes_.gather(1, sources);
  return node;
}

std::vector<StopOrder> GiantTours::Orders() const {
  const Tensor stops = torch::arange(stop_count_).expand({nodes_.size(0), -1});
  const Tensor host = torch::cat({nodes_.squeeze(2).cpu(), stops}, 1);
  const auto nodes = host.accessor<int64_t, 2>();
  std::vector<StopOrder> orders(host.size(0));
  for (int tour = 0; tour < Size(orders); ++tour) {
    std::vector<bool> listed(stop_count_);
    for (int place = 0; place < host.size(1); ++place) {
      const auto node = static_cast<int>(nodes[tour][place]);
      if (node >= stop_count_ || listed[node]) continue;
      listed[node] = true;
      orders[tour].push_back(StopIndex{node});
    }
  }
  return orders;
}

}  // namespace zoneroute
