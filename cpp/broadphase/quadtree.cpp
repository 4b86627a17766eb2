#include "broadphase/quadtree.h"

#include <array>
#include <numeric>

#include "broadphase/run_scan.h"

namespace scree {
namespace {

constexpr uint32_t kMaxLeafDiscs = 8;
/// Enough to go from the largest coordinate to the smallest radius.
constexpr uint32_t kMaxDepth = 64;

/// Moves the items that pass to the front, without a branch, and returns where the others start.
template <class Test>
uint32_t partitionItems(uint32_t* items, uint32_t begin, uint32_t end, Test passes) {
  uint32_t boundary = begin;
  for (uint32_t i = begin; i < end; ++i) {
    const bool passed = passes(items[i]);
    std::swap(items[i], items[boundary]);
    boundary += passed ? 1 : 0;
  }
  return boundary;
}

}  // namespace

bool Quadtree::build(std::span<const Disc> discs, float margin) {
  const auto count = static_cast<uint32_t>(discs.size());
  nodes_.clear();
  if (count == 0) return true;
  if (!columns_.reserve(count) || !nodes_.makeRoom(count / 2)) return false;
  discs_ = discs.data();
  margin_ = margin;
  std::iota(columns_.item.data(), columns_.item.data() + count, 0U);

  Box centres = Box::none();
  for (const Disc disc : discs) centres = centres.joined(Box::around(centreOf(disc)));
  const Vec2 half = (widen(centres.high()) - widen(centres.low())) * 0.5;
  const double halfWidth = std::max(half.x, half.y);
  if (!buildNode(0, count, {widen(centres.low()) + Vec2{halfWidth, halfWidth}, halfWidth}, 0)) {
    nodes_.clear();
    return false;
  }
  columns_.fill(discs);
  return true;
}

bool Quadtree::buildNode(uint32_t begin, uint32_t end, Square square, uint32_t depth) {
  uint32_t* const items = columns_.item.data();
  const Disc* const discs = discs_;
  // Its own discs come first, and then those of each quarter.
  std::array<uint32_t, 5> ends{end, end, end, end, end};
  if (end - begin > kMaxLeafDiscs && depth < kMaxDepth) {
    const auto isLeft = [&](uint32_t i) { return discs[i][0] < square.centre.x; };
    ends[0] =
        partitionItems(items, begin, end, [&](uint32_t i) { return 2 * discs[i][kRadiusLane] > square.halfWidth; });
    ends[2] = partitionItems(items, ends[0], end, [&](uint32_t i) { return discs[i][1] < square.centre.y; });
    ends[1] = partitionItems(items, ends[0], ends[2], isLeft);
    ends[3] = partitionItems(items, ends[2], end, isLeft);
  }
  const auto buildQuarter = [&](uint32_t quarter) {
    const double half = square.halfWidth / 2;
    const Vec2 offset{quarter % 2 == 0 ? -half : half, quarter < 2 ? -half : half};
    return buildNode(ends[quarter], ends[quarter + 1], {square.centre + offset, half}, depth + 1);
  };
  // A node that would only lead to another is left out, so that an outlier adds no chain of them.
  for (uint32_t quarter = 0; quarter < 4; ++quarter) {
    if (ends[quarter + 1] - ends[quarter] == end - begin) return buildQuarter(quarter);
  }

  Box own = Box::none();
  for (uint32_t i = begin; i < ends[0]; ++i) own = own.joined(fatBoxOf(discs[items[i]], margin_));
  const uint32_t self = nodes_.size();
  if (!nodes_.push({own, own, begin, ends[0], 0, square})) return false;
  for (uint32_t quarter = 0; quarter < 4; ++quarter) {
    if (ends[quarter] == ends[quarter + 1]) continue;
    const uint32_t child = nodes_.size();
    if (!buildQuarter(quarter)) return false;
    nodes_[self].all = nodes_[self].all.joined(nodes_[child].all);
  }
  nodes_[self].next = nodes_.size();
  return true;
}

void Quadtree::search(const Quadtree& other, PairList& list) const {
  RunScan<false> scan(columns_, other.columns_, ProbeIs::first, list);
  const auto scanRuns = [&](const Node& node, const Node& target) {
    for (uint32_t i = node.begin; i < node.end && !scan.isFull(); ++i) {
      if (!fatBoxOf(discs_[columns_.item[i]], margin_).overlaps(target.own)) continue;
      scan.setProbe(i);
      scan.scan(&node == &target ? i + 1 : target.begin, target.end);
    }
  };
  for (uint32_t n = 0; n < nodes_.size() && !scan.isFull(); ++n) {
    const Node& node = nodes_[n];
    if (node.begin == node.end) continue;
    for (uint32_t t = &other == this ? n : 0; t < other.nodes_.size();) {
      const Node& target = other.nodes_[t];
      if (node.own.overlaps(target.own)) scanRuns(node, target);
      t = node.own.overlaps(target.all) ? t + 1 : target.next;
    }
  }
  scan.finish();
}

void Quadtree::pairsWithin(PairList& list) const { search(*this, list); }

void Quadtree::pairsWith(const Quadtree& other, PairList& list) const { search(other, list); }

void Quadtree::listCells(CellList& cells) const {
  for (const Node& node : nodes_) {
    const auto [centre, half] = node.square;
    cells.offer({centre.x - half, centre.y - half, centre.x + half, centre.y + half});
  }
}

}  // namespace scree
