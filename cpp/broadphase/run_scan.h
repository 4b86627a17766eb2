// The inner loop of every search: one disc against a contiguous run of others, four at a time.
#pragma once

#include <array>
#include <bit>

#include "broadphase/disc_columns.h"
#include "broadphase/pair_list.h"
#include "core/hash.h"

namespace scree {

/// For each four-bit mask, the lanes that are set, moved to the front.
inline constexpr auto kSetLanes = [] {
  std::array<std::array<uint32_t, kLanes>, 16> table{};
  for (uint32_t mask = 0; mask < table.size(); ++mask) {
    uint32_t found = 0;
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if (((mask >> lane) & 1U) != 0) table[mask][found++] = lane;
    }
  }
  return table;
}();

/// One disc in every lane.
struct Probe {
  Float4 x, y, radius;

  /// Bit i is set if it pairs with the disc at i.
  [[nodiscard, gnu::always_inline]] uint32_t hits(const float* xs, const float* ys, const float* radii,
                                                  Float4 margin) const {
    const Float4 dx = loadLanes(xs) - x;
    const Float4 dy = loadLanes(ys) - y;
    const Float4 other = loadLanes(radii);
    const Float4 reach = (other + radius) + margin * min(other, radius);
    return laneBits(dx * dx + dy * dy < reach * reach);
  }
};

/// Whether the probing disc is the first or the second of each pair.
enum class ProbeIs : uint8_t { first, second };

/// Holds the list's counters in registers while a search runs, and writes them back in finish().
/// `Sampled` is for lists with a quota.
template <bool Sampled>
class RunScan {
 public:
  RunScan(const DiscColumns& probes, const DiscColumns& targets, ProbeIs place, PairList& list)
      : margin_(splat(list.margin)),
        probes_(probes),
        list_(list),
        x_(targets.x.data()),
        y_(targets.y.data()),
        radius_(targets.radius.data()),
        targetItems_(targets.item.data()),
        probesOut_(place == ProbeIs::first ? list.first.data() : list.second.data()),
        targetsOut_(place == ProbeIs::first ? list.second.data() : list.first.data()),
        count_(list.count),
        limit_(list.limit) {}

  [[gnu::always_inline]] void setProbe(uint32_t probe) {
    probe_ = probe;
    longestRun_ = 0;
    disc_ = {splat(probes_.x[probe]), splat(probes_.y[probe]), splat(probes_.radius[probe])};
  }

  [[gnu::always_inline]] void scan(uint32_t begin, uint32_t end) {
    if constexpr (Sampled) {
      sample(begin, end);
    } else {
      tests_ += end - begin;
      for (; end - begin > kLanes; begin += kLanes) emit(begin, hits(begin));
      emit(begin, hits(begin) & lowBits(end - begin));
    }
  }

  /// Stores four lanes and counts only those in the mask, which takes no branch on it.
  [[gnu::always_inline]] void addHits(uint32_t probe, uint32_t at, uint32_t mask) {
    if (isFull()) [[unlikely]]
      return;
    storeLanes(probesOut_ + count_, splat(probe));
    storeLanes(targetsOut_ + count_, splat(at) + std::bit_cast<Uint4>(kSetLanes[mask]));
    count_ += bitCount(mask);
  }

  [[nodiscard]] uint32_t count() const { return count_; }
  [[nodiscard]] bool isFull() const { return count_ >= limit_; }

  /// Of the present probe's pairs from `from` on, keeps those whose target passes.
  template <class Test>
  [[gnu::always_inline]] void keepIf(uint32_t from, Test passes) {
    if (isFull()) return;
    list_.peak = std::max(list_.peak, count_);
    count_ = static_cast<uint32_t>(
        std::remove_if(targetsOut_ + from, targetsOut_ + count_, [&](uint32_t target) { return !passes(target); }) -
        targetsOut_);
  }

  /// Turns places in the columns into the caller's items.
  [[gnu::always_inline]] void finish() {
    const uint32_t* const probeItems = probes_.item.data();
    for (uint32_t pair = list_.count; pair < count_; ++pair) {
      probesOut_[pair] = probeItems[probesOut_[pair]];
      targetsOut_[pair] = targetItems_[targetsOut_[pair]];
    }
    list_.count = count_;
    list_.tests += tests_;
  }

 private:
  [[nodiscard, gnu::always_inline]] uint32_t hits(uint32_t at) const {
    return disc_.hits(x_ + at, y_ + at, radius_ + at, margin_);
  }

  [[gnu::always_inline]] void emit(uint32_t at, uint32_t mask) {
    if (mask != 0) addHits(probe_, at, mask);
  }

  /// Goes round the run from a place that changes with the salt, so that no pair waits for ever.
  void sample(uint32_t begin, uint32_t end) {
    if (begin == end) return;
    const uint32_t chance = hashPair(probe_, list_.salt);
    // Every disc of an overcrowded cell would pick the same few neighbours, so sample a short run only in proportion.
    longestRun_ = std::max(longestRun_, end - begin);
    if (longestRun_ > list_.testQuota && (chance >> 8U) % longestRun_ >= end - begin) return;
    const uint32_t middle = begin + chance % (end - begin);
    // A short run is not overcrowded, and gives all its pairs.
    const uint32_t enough = count_ + (end - begin <= 2 * kLanes ? end - begin : list_.quota);
    const uint32_t length = std::min(end - begin, list_.testQuota);
    const uint32_t beforeEnd = std::min(end - middle, length);
    for (const auto [from, to] :
         {std::array{middle, middle + beforeEnd}, std::array{begin, begin + length - beforeEnd}}) {
      for (uint32_t at = from; at < to && count_ < enough && !isFull(); at += kLanes) {
        const uint32_t lanes = std::min(to - at, kLanes);
        tests_ += lanes;
        emit(at, hits(at) & lowBits(lanes));
      }
    }
    count_ = std::min(count_, enough);
  }

  Float4 margin_;
  Probe disc_{};
  const DiscColumns& probes_;
  PairList& list_;
  const float* x_;
  const float* y_;
  const float* radius_;
  const uint32_t* targetItems_;
  uint32_t* probesOut_;
  uint32_t* targetsOut_;
  uint32_t probe_ = 0;
  uint32_t longestRun_ = 0;
  uint32_t count_;
  uint32_t limit_;
  uint64_t tests_ = 0;
};

/// Runs `search(scan)` with the kind of scan that the list asks for.
template <class Search>
void searchRuns(const DiscColumns& probes, const DiscColumns& targets, ProbeIs place, PairList& list, Search search) {
  const auto run = [&](auto scan) {
    search(scan);
    scan.finish();
  };
  if (list.quota == 0) {
    run(RunScan<false>(probes, targets, place, list));
  } else {
    run(RunScan<true>(probes, targets, place, list));
  }
}

}  // namespace scree
