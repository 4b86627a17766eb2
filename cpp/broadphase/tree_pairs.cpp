// Packet traversal: consecutive discs descend the tree as one box, or singly if that box overlaps many items.
#include "broadphase/tree_pairs.h"

namespace scree {
namespace {

constexpr uint32_t kDiscsPerPacket = 32;
constexpr uint32_t kMaxCandidates = 48;

struct Candidate {
  Box box;
  uint32_t item;
};

void searchPacket(std::span<const Disc> discs, uint32_t firstNumber, PersistentBvh& tree, PairList& list) {
  // Written before they are read.
  std::array<Box, kDiscsPerPacket> boxes;
  std::array<Candidate, kMaxCandidates> candidates;
  Box packetBox = Box::none();
  for (uint32_t i = 0; i < discs.size(); ++i) {
    boxes[i] = fatBoxOf(discs[i], list.margin);
    packetBox = packetBox.joined(boxes[i]);
  }
  uint32_t count = 0;
  const bool areFew = tree.search(packetBox, [&](uint32_t item, Box box) {
    candidates[count++] = {box, item};
    return count < kMaxCandidates;
  });
  if (count == 0) return;

  const auto add = [&](uint32_t i, uint32_t item) {
    if (!list.isFull()) list.add(firstNumber + i, item);
    return !list.isFull();
  };
  if (!areFew) {
    for (uint32_t i = 0; i < discs.size(); ++i) {
      tree.search(boxes[i], [&](uint32_t item, Box /*box*/) {
        ++list.tests;
        return add(i, item);
      });
    }
    return;
  }
  std::fill(boxes.begin() + static_cast<ptrdiff_t>(discs.size()), boxes.end(), Box::none());
  list.tests += count * discs.size();
  for (uint32_t i = 0; i < discs.size(); i += kLanes) {
    const Boxes4 four = Boxes4::of(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
    for (const Candidate& candidate : std::span(candidates.data(), count)) {
      for (uint32_t lanes = four.overlapping(candidate.box); lanes != 0; lanes &= lanes - 1) {
        add(i + lowestBit(lanes), candidate.item);
      }
    }
  }
}

}  // namespace

void findPairsWithTree(std::span<const Disc> discs, PersistentBvh& tree, PairList& list) {
  for (uint32_t first = 0; first < discs.size() && !list.isFull(); first += kDiscsPerPacket) {
    searchPacket(discs.subspan(first, std::min<size_t>(kDiscsPerPacket, discs.size() - first)), first, tree, list);
  }
}

}  // namespace scree
