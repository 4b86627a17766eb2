#include "broadphase/bvh.h"

namespace scree {
namespace {

using Child = BoxTree::Child;

uint32_t itemLanes(const BoxTree::Node& node) {
  const auto children = std::bit_cast<Mask4>(node.children);
  return laneBits(children < -1);
}

}  // namespace

/// Finds the pairs between a child of the first tree and one of the second.
class Bvh::Descent {
 public:
  Descent(const Bvh& first, const Bvh& second, PairList& list) : first_(first), second_(second), list_(list) {}

  /// Against the children of the second's node that are in `lanes`.
  void intoSecond(Child a, Box boxA, const BoxTree::Node& node, uint32_t lanes = lowBits(kLanes)) {
    if (BoxTree::isItem(a)) list_.tests += bitCount(itemLanes(node) & lanes);
    for (lanes &= node.boxes.overlapping(boxA); lanes != 0; lanes &= lanes - 1) {
      descend(a, boxA, node.children[lowestBit(lanes)], node.boxes[lowestBit(lanes)]);
    }
  }

  /// For two children whose boxes overlap: tests two items, or else opens the larger node.
  [[gnu::always_inline]] void descend(Child a, Box boxA, Child b, Box boxB) {
    if (list_.isFull()) return;
    if (BoxTree::isItem(a) && BoxTree::isItem(b)) {
      const uint32_t i = BoxTree::itemOf(a);
      const uint32_t j = BoxTree::itemOf(b);
      if (areNear(first_.discs_[i], second_.discs_[j], list_.margin)) list_.add(i, j);
    } else if (BoxTree::isItem(a) || (!BoxTree::isItem(b) && boxB.halfPerimeter() > boxA.halfPerimeter())) {
      intoSecond(a, boxA, second_.tree_.nodes()[b]);
    } else {
      intoFirst(first_.tree_.nodes()[a], b, boxB);
    }
  }

 private:
  void intoFirst(const BoxTree::Node& node, Child b, Box boxB) {
    if (BoxTree::isItem(b)) list_.tests += bitCount(itemLanes(node));
    for (uint32_t lanes = node.boxes.overlapping(boxB); lanes != 0; lanes &= lanes - 1) {
      descend(node.children[lowestBit(lanes)], node.boxes[lowestBit(lanes)], b, boxB);
    }
  }

  const Bvh& first_;
  const Bvh& second_;
  PairList& list_;
};

bool Bvh::build(std::span<const Disc> discs, float margin) {
  discs_ = discs.data();
  return tree_.build(
      static_cast<uint32_t>(discs.size()), [](uint32_t i) { return i; },
      [&](uint32_t i) { return fatBoxOf(discs[i], margin); });
}

// Each pair is found once, at the lowest common ancestor of its two items.
void Bvh::pairsWithin(PairList& list) const {
  Descent descent(*this, *this, list);
  for (const BoxTree::Node& node : tree_.nodes()) {
    for (uint32_t lane = 0; lane + 1 < kLanes; ++lane) {
      descent.intoSecond(node.children[lane], node.boxes[lane], node, lowBits(kLanes) & ~lowBits(lane + 1));
    }
  }
}

void Bvh::pairsWith(const Bvh& other, PairList& list) const {
  if (tree_.nodes().empty() || other.tree_.nodes().empty()) return;
  Descent(*this, other, list).descend(0, tree_.boxOfNode(0), 0, other.tree_.boxOfNode(0));
}

void Bvh::listCells(CellList& cells) const {
  for (uint32_t node = 0; node < tree_.nodes().size(); ++node) cells.offer(tree_.boxOfNode(node).bounds());
}

}  // namespace scree
