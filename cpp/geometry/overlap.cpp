#include "geometry/overlap.h"

#include <array>

#include "geometry/seams.h"

namespace scree {
namespace {

constexpr size_t kMostWays = 12;
constexpr int kBisections = 20;
/// Share of a distance that covers the rounding of moving by it.
constexpr float kRoundingShare = 1e-5F;

/// Visits each overlap of two parts, with whether it is on their outlines.
template <class Visit>
void forEachOverlap(const Form& a, const Form& b, Visit visit) {
  forEachPartPair(a, b, 0, [&](uint32_t numberA, uint32_t numberB) {
    const Convex partA = a.part(numberA);
    const Convex partB = b.part(numberB);
    const Separation separation = separationOf(partA, partB, 0);
    if (!(separation.gap < 0)) return;
    const bool isTrue = isOnOutlines(partA, partB, separation);
    if (const std::optional<Manifold> out = isTrue ? std::nullopt : wayOut(a, partA, b, partB)) {
      visit(Overlap{out->summary().at, out->normal, std::max(-out->summary().gap, -separation.gap)}, true);
    } else {
      visit(Overlap{manifoldOf(partA, partB, separation).summary().at, separation.normal, -separation.gap}, isTrue);
    }
  });
}

/// A body that can be shifted, without moving the real one.
class Ghost {
 public:
  /// `block` has room for its figure.
  Ghost(const Form& form, std::byte* block) : form_(form), copy_(reinterpret_cast<Figure*>(block)) {
    if (form.figure() != nullptr) std::memcpy(block, form.figure(), form.figure()->bytes());
  }

  Form shifted(Vec2f by) {
    if (form_.figure() == nullptr) {
      const Vec2f centre = form_.part(0).vertex(0) + by;
      return Form(Disc{centre.x, centre.y, 0, form_.thickness()});
    }
    copy_->place(form_.figure()->origin() + by, form_.figure()->turn());
    return Form(*copy_);
  }

 private:
  const Form& form_;
  Figure* copy_;
};

/// Strides on until they are clear, then bisects the last stride. It may give up once it is past `limit`.
float distanceToClear(const Form& a, Ghost& b, Vec2f way, float stride, float limit) {
  const auto overlapAt = [&](float distance) { return doOverlap(a, b.shifted(way * distance)); };
  float low = 0;
  float high = stride;
  while (overlapAt(high)) {
    if (high > limit) return kInfinity;
    low = std::exchange(high, 1.25F * high);
  }
  for (int round = 0; round < kBisections; ++round) {
    const float middle = 0.5F * (low + high);
    (overlapAt(middle) ? low : high) = middle;
  }
  return high;
}

}  // namespace

bool doOverlap(const Form& a, const Form& b) {
  bool found = false;
  a.forEachPart([&](Box box) { return !found && box.meets(b.box()); },
                [&](uint32_t partA) {
                  b.forEachPart([&](Box box) { return !found && box.meets(a.boxOfPart(partA)); },
                                [&](uint32_t partB) { found = separationOf(a.part(partA), b.part(partB), 0).gap < 0; });
                });
  return found;
}

std::optional<Overlap> deepestOverlap(const Form& a, const Form& b) {
  std::optional<Overlap> best;
  bool isBestTrue = false;
  forEachOverlap(a, b, [&](const Overlap& overlap, bool isTrue) {
    if (best && std::pair(isTrue, overlap.depth) <= std::pair(isBestTrue, best->depth)) return;
    best = overlap;
    isBestTrue = isTrue;
  });
  return best;
}

bool extendToPart(const Form& a, const Form& b, Overlap& overlap, Buffer<std::byte>& scratch) {
  if (a.isOnePart() && b.isOnePart()) return true;
  if (b.figure() != nullptr && !scratch.reserveScratch(b.figure()->bytes())) return false;

  // The sum of the overlaps leads out of a corner, and across the first normal lies the way out of a slot.
  std::array<Vec2f, kMostWays> ways{overlap.normal, leftOf(overlap.normal), -leftOf(overlap.normal)};
  size_t wayCount = 3;
  const auto addWay = [&](Vec2f way) {
    const auto isSame = [&](Vec2f known) { return dot(known, way) > 1 - kRoundingShare; };
    if (wayCount < kMostWays && std::none_of(ways.begin(), ways.begin() + wayCount, isSame)) ways[wayCount++] = way;
  };
  Vec2f sum;
  forEachOverlap(a, b, [&](const Overlap& each, bool isTrue) {
    if (!isTrue) return;
    sum = sum + each.normal * each.depth;
    if (wayCount + 1 < kMostWays) addWay(each.normal);
  });
  if (length(sum) > kRoundingShare * overlap.depth) addWay(sum / length(sum));

  Ghost ghost(b, scratch.data());
  const float stride = std::max(overlap.depth, kRoundingShare * b.box().girth());
  if (!(stride > 0)) return true;
  overlap.depth = kInfinity;
  for (const Vec2f way : std::span(ways.data(), wayCount)) {
    const float distance = distanceToClear(a, ghost, way, stride, overlap.depth);
    if (distance < overlap.depth * (1 - kRoundingShare)) overlap = {overlap.point, way, distance};
  }
  return true;
}

}  // namespace scree
