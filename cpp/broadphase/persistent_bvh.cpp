#include "broadphase/persistent_bvh.h"

namespace scree {
namespace {

/// The list may grow to the size of the tree, plus this many nodes.
constexpr uint32_t kLongestListOfAnyTree = 64;

}  // namespace

bool LastingTree::finishBuild(uint32_t itemEnd) {
  seats_.clear();
  if (!seats_.cover(tree_.nodes().empty() ? 0 : itemEnd, kNoSeat)) return false;
  nextSeat_ = 0;
  builtGirth_ = 0;
  for (const BoxTree::Node& node : tree_.nodes()) {
    builtGirth_ += tree_.hullOf(nextSeat_ / kLanes).girth();
    for (const BoxTree::Child child : node.children) {
      if (BoxTree::isItem(child) && child != BoxTree::kNoChild) seats_[BoxTree::itemOf(child)] = nextSeat_;
      ++nextSeat_;
    }
  }
  listStart_ = nextSeat_ / kLanes;
  listVisits_ = 0;
  ++buildCount_;
  needsBuild_ = false;
  return true;
}

void LastingTree::seat(uint32_t place, BoxTree::Child child, Box box) {
  BoxTree::Node& node = tree_.nodes()[place / kLanes];
  node.children[place % kLanes] = child;
  node.boxes.set(place % kLanes, box);
}

void LastingTree::drop(uint32_t item) {
  if (needsBuild_ || item >= seats_.size() || seats_[item] == kNoSeat) return;
  seat(std::exchange(seats_[item], kNoSeat), BoxTree::kNoChild, Box::none());
}

void LastingTree::put(uint32_t item, Box box) {
  needsBuild_ = needsBuild_ || !seats_.cover(item + 1, kNoSeat);
  if (needsBuild_) return;
  if (seats_[item] == kNoSeat || seats_[item] / kLanes < listStart_) {
    drop(item);
    needsBuild_ =
        nextSeat_ / kLanes > 2 * listStart_ + kLongestListOfAnyTree || (nextSeat_ % kLanes == 0 && !tree_.addRoot());
    if (needsBuild_) return;
    seats_[item] = nextSeat_++;
  }
  seat(seats_[item], BoxTree::kItemBit | item, box);
}

}  // namespace scree
