#include "broadphase/persistent_bvh.h"

namespace scree {
namespace {

/// The list may grow to the size of the tree, plus this many nodes.
constexpr uint32_t kExtraListNodes = 64;

}  // namespace

bool PersistentBvh::finishBuild(uint32_t itemEnd) {
  places_.clear();
  if (!places_.cover(tree_.nodes().empty() ? 0 : itemEnd, kNoPlace)) return false;
  nextPlace_ = 0;
  builtCost_ = 0;
  for (const BoxTree::Node& node : tree_.nodes()) {
    builtCost_ += tree_.boxOfNode(nextPlace_ / kLanes).halfPerimeter();
    for (const BoxTree::Child child : node.children) {
      if (BoxTree::isItem(child) && child != BoxTree::kNoChild) places_[BoxTree::itemOf(child)] = nextPlace_;
      ++nextPlace_;
    }
  }
  listStart_ = nextPlace_ / kLanes;
  listVisits_ = 0;
  ++buildCount_;
  needsBuild_ = false;
  return true;
}

void PersistentBvh::store(uint32_t place, BoxTree::Child child, Box box) {
  BoxTree::Node& node = tree_.nodes()[place / kLanes];
  node.children[place % kLanes] = child;
  node.boxes.set(place % kLanes, box);
}

void PersistentBvh::drop(uint32_t item) {
  if (needsBuild_ || item >= places_.size() || places_[item] == kNoPlace) return;
  store(std::exchange(places_[item], kNoPlace), BoxTree::kNoChild, Box::none());
}

void PersistentBvh::put(uint32_t item, Box box) {
  needsBuild_ = needsBuild_ || !places_.cover(item + 1, kNoPlace);
  if (needsBuild_) return;
  if (places_[item] == kNoPlace || places_[item] / kLanes < listStart_) {
    drop(item);
    needsBuild_ =
        nextPlace_ / kLanes > 2 * listStart_ + kExtraListNodes || (nextPlace_ % kLanes == 0 && !tree_.addRoot());
    if (needsBuild_) return;
    places_[item] = nextPlace_++;
  }
  store(places_[item], BoxTree::kItemBit | item, box);
}

}  // namespace scree
