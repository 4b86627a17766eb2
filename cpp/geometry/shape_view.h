#pragma once

#include "geometry/compound_shape.h"

namespace scree {

/// The convex parts of any body as it stands in the world: those of a Figure, or one disc or box.
class Form {
 public:
  // Most forms never use their scratch.
  explicit Form(const Figure& figure) : figure_(&figure), box_(figure.box()), thickness_(figure.thickness) {}
  explicit Form(Disc disc) : box_(Box::around(disc)), thickness_(disc[kRadiusLane]) {
    scratch_.edges = {splatLane<0>(disc), splatLane<1>(disc), Float4{}, Float4{}, Float4{}};
  }
  explicit Form(Box box) : box_(box), count_(kLanes) {
    const Vec2f low = box.low();
    const Vec2f high = box.high();
    const Vec2f size = high - low;
    scratch_.edges = {Float4{low.x, high.x, high.x, low.x}, Float4{low.y, low.y, high.y, high.y}, Float4{0, 1, 0, -1},
                      Float4{-1, 0, 1, 0}, Float4{size.x, size.y, size.x, size.y}};
  }

  /// Null for a disc or a box.
  [[nodiscard]] const Figure* figure() const { return figure_; }
  [[nodiscard]] Box box() const { return box_; }
  [[nodiscard]] float thickness() const { return thickness_; }

  [[nodiscard]] bool isOnePart() const { return figure_ == nullptr || figure_->isOnePart(); }
  [[nodiscard]] Box boxOfPart(uint32_t i) const { return isOnePart() ? box_ : figure_->boxOfPart(i); }
  /// Good until this Form is asked for another.
  [[nodiscard]] Convex part(uint32_t i) const {
    return figure_ != nullptr ? figure_->part(i, scratch_) : Convex{&scratch_.edges, count_, thickness_};
  }

  // As in Figure.
  template <class Wanted, class Visit>
  void forEachPart(const Wanted& wanted, const Visit& visit, Vec2f focus = {}) const {
    if (!isOnePart()) {
      figure_->forEachPart(wanted, visit, focus);
    } else if (wanted(box_)) {
      visit(0U);
    }
  }

  template <class Visit>
  void forEachPartMeeting(Box box, const Visit& visit) const {
    if (!box_.meets(box)) return;
    if (isOnePart()) {
      visit(0U);
    } else {
      figure_->forEachPartMeeting(box, visit);
    }
  }

 private:
  const Figure* figure_ = nullptr;
  Box box_;
  float thickness_ = 0;
  uint32_t count_ = 1;
  mutable PartScratch scratch_;
};

/// Visits, in ascending order, the numbers of each two parts whose boxes are within `reach` of each other.
template <class Visit>
void forEachPartPair(const Form& a, const Form& b, float reach, const Visit& visit) {
  a.forEachPartMeeting(b.box().grown(reach), [&](uint32_t partA) {
    b.forEachPartMeeting(a.boxOfPart(partA).grown(reach), [&](uint32_t partB) { visit(partA, partB); });
  });
}

/// A point on the surface counts.
bool contains(const Form& form, Vec2 point);

}  // namespace scree
